#pragma once

#include <optional>

#include <segue/planner/playhead.hpp>

namespace segue {

/// The time that a state, or the controller round it, gives to a controller.
struct Clock {
  Time started{};          ///< When the controller was entered.
  Ramp seconds;            ///< Since then, at the state's rate.
  double start_phase = 0;  ///< Where the state was entered, from 0 to 1.
  Loop loop;               ///< The state's, or that of the blend point round it.
  /// Set where the controller keeps step with others, whatever its own length.
  std::optional<Ramp> shared_phase;

  /// The playhead of something that lasts `length` seconds on this clock.
  [[nodiscard]] Playhead playhead(double length) const {
    if (length < shortest_length) return {{started, 0, 0}, loop};
    if (loop && length * loop.length() < shortest_length) return {{started, loop.start, 0}, loop};
    return {shared_phase ? *shared_phase : seconds.scaled(1 / length, start_phase), loop};
  }
};

}  // namespace segue
