#pragma once

#include <algorithm>
#include <cmath>

#include <segue/planner/time.hpp>

namespace segue {

/// A value that changes at a steady rate. It is counted from its last change of rate, not summed
/// step by step, so it does not depend on the frame rate.
struct Ramp {
  Time since{};
  double value = 0;  ///< At `since`.
  double rate = 0;   ///< For each tick.

  friend bool operator==(const Ramp&, const Ramp&) = default;

  [[nodiscard]] double at(Time time) const {
    return value + static_cast<double>((time - since).count()) * rate;
  }

  /// Whether it runs forward, and no sum with it can overflow.
  [[nodiscard]] bool is_sound() const {
    return since >= -never && since <= never && rate >= 0 && std::abs(value) + rate < 1e100;
  }

  /// The ramp whose value is always this one's times `scale`, plus `offset`.
  [[nodiscard]] Ramp scaled(double scale, double offset = 0) const {
    return {since, value * scale + offset, rate * scale};
  }

  /// Goes on from its value at `now`, by `new_rate` for each tick.
  void set_rate(double new_rate, Time now) {
    if (new_rate != rate) *this = {now, at(now), new_rate};
  }

  /// How far short of a mark still counts as on it, so that rounding never costs a tick.
  [[nodiscard]] static double slack(double mark) { return 1e-13 + std::abs(mark) * 4e-15; }

  /// The one test for every crossing: of events, of windows and of a loop's seam.
  [[nodiscard]] bool reached(double mark, Time time) const {
    return at(time) >= mark - slack(mark);
  }

  /// Whether `time` is later than the instant at which it stood on `mark`.
  [[nodiscard]] bool passed(double mark, Time time) const {
    return at(time) > mark + slack(mark) && reached(mark, time - Time{1});
  }

  /// The first instant from `from` on at which `mark` is reached, or `never`.
  [[nodiscard]] Time reaches(double mark, Time from) const {
    if (reached(mark, from)) return from;
    const double ticks = (mark - slack(mark) - at(from)) / rate;
    const bool gets_there = rate > 0 && ticks < static_cast<double>((never - from).count()) / 2;
    if (!gets_there) return never;
    // The estimate is rarely off, but the answer has to agree with `reached` to the tick.
    Time late = from + Time{static_cast<std::int64_t>(ticks) + 1};
    Time early = late - Time{1};
    for (Time step{1}; reached(mark, early); step *= 2) early = std::max(from, early - step);
    for (Time step{1}; !reached(mark, late); step *= 2) {
      late += step;
      if (late >= never) return never;
    }
    while (late - early > Time{1}) {
      const Time middle = early + (late - early) / 2;
      (reached(mark, middle) ? late : early) = middle;
    }
    return late;
  }
};

/// The range of phase that repeats. The default does not loop.
struct Loop {
  double start = 0;
  double end = 0;

  friend bool operator==(const Loop&, const Loop&) = default;
  explicit operator bool() const { return end > start; }
  [[nodiscard]] double length() const { return end - start; }
};

/// A place in a clip or state. It plays from 0, then goes round its loop or stays at 1.
struct Playhead {
  Ramp position;  ///< Phase, counted on through the laps.
  Loop loop;

  friend bool operator==(const Playhead&, const Playhead&) = default;

  [[nodiscard]] bool is_sound() const {
    return position.is_sound() && std::abs(loop.start) + std::abs(loop.end) < 1e100;
  }

  /// The position at which the given lap shows `phase`.
  [[nodiscard]] double mark(double phase, double lap) const { return phase + lap * loop.length(); }

  /// How often it has wrapped by `time`.
  [[nodiscard]] double lap(Time time) const {
    if (!loop || !position.reached(loop.end, time)) return 0;
    const double laps = (position.at(time) - loop.start) / loop.length();
    const auto whole =
        static_cast<double>(static_cast<std::int64_t>(std::clamp(laps, 0.0, 0x1p52)));
    return position.reached(mark(loop.end, whole), time) ? whole + 1 : whole;
  }

  /// From 0 to 1.
  [[nodiscard]] double phase(Time time) const {
    return std::clamp(position.at(time) - lap(time) * loop.length(), 0.0, 1.0);
  }

  /// The position at which the lap that it is in at `time` ends.
  [[nodiscard]] double lap_end(Time time) const { return loop ? mark(loop.end, lap(time)) : 1; }

  /// Whether the given lap shows `phase` at all.
  [[nodiscard]] bool shows(double phase, double lap) const {
    return lap >= 0 && (!loop || phase <= loop.end) && (lap == 0 || (loop && phase >= loop.start));
  }

  [[nodiscard]] bool stands_still(Time time) const {
    return position.rate == 0 || (!loop && position.reached(1, time));
  }
};

}  // namespace segue
