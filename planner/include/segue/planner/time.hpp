#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace segue {

inline constexpr std::int64_t ticks_per_second = 705'600'000;

/// An instant or a duration, in ticks. Every common frame rate has a whole number of them.
using Time = std::chrono::duration<std::int64_t, std::ratio<1, ticks_per_second>>;

/// Later than every instant, with room to add a duration without overflow.
inline constexpr Time never{std::int64_t{1} << 61};

inline constexpr double max_seconds = 1'000'000;  ///< Of a duration, length, hold, cost or step.
inline constexpr double max_rate = 10'000;        ///< Of a state, a motion or a character.
inline constexpr double shortest_length = 0.001;  ///< Seconds. Anything shorter counts as none.

[[nodiscard]] constexpr double to_seconds(Time time) {
  return static_cast<double>(time.count()) / ticks_per_second;
}

/// The nearest tick. What is negative or not a number gives 0, and what is too large `never`.
[[nodiscard]] constexpr Time to_time(double seconds) {
  if (!(seconds > 0)) return Time{};
  const double ticks = seconds * ticks_per_second;
  if (ticks >= static_cast<double>(never.count())) return never;
  return Time{(static_cast<std::int64_t>(2 * ticks) + 1) / 2};
}

}  // namespace segue
