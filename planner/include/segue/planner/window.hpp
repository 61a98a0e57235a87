#pragma once

#include <cstdint>

#include <segue/planner/playhead.hpp>

namespace segue {

/// The part of a state's cycle in which a transition may start. Both ends count as inside.
struct Window {
  enum class Kind : std::uint8_t { any, end, range };

  Kind kind = Kind::any;
  double opens = 0;   ///< A phase, for a `range`.
  double closes = 1;  ///< Before `opens` when the window wraps round a loop.
};

/// How a state's phase runs.
struct Progress {
  enum class Kind : std::uint8_t {
    none,    ///< It has neither a length nor an end, so every window is open.
    clip,    ///< Over a clip, whose "end" opens early enough for the blend to finish with it.
    length,  ///< Over some other length.
    ending,  ///< At 0 until `ends`, then at 1.
  };

  Playhead playhead;
  Time ends = never;
  Kind kind = Kind::none;

  [[nodiscard]] double phase(Time time) const {
    if (kind == Kind::ending) return time >= ends ? 1 : 0;
    return playhead.phase(time);
  }
};

/// The first instant from `from` on at which the phase lies from `low` to `high`, or `never`.
[[nodiscard]] Time next_within(const Playhead& playhead, double low, double high, Time from);

/// The first instant from `from` on at which `window` is open to a transition that blends for
/// `blend`, or `never`.
[[nodiscard]] Time next_opening(const Window& window, const Progress& progress, Time blend,
                                Time from);

}  // namespace segue
