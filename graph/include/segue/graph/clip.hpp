#pragma once

#include <string>
#include <vector>

#include <segue/graph/frame_track.hpp>
#include <segue/planner/time.hpp>

namespace segue {

/// A named instant of a clip, or a span. Both ends are phases.
struct ClipEvent {
  std::string name;
  double at = 0;
  double until = -1;  ///< Negative for an instant; before `at` for a span that wraps round a loop.

  [[nodiscard]] bool is_span() const { return until >= 0; }
  friend bool operator==(const ClipEvent&, const ClipEvent&) = default;
};

/// What a graph knows of a clip. Its curves are the rig's.
struct Clip {
  std::string name;
  Time length{};                  ///< At rate 1.
  std::vector<ClipEvent> events;  ///< In order of `at`.
  FrameTrack frames;
};

}  // namespace segue
