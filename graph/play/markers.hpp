#pragma once

#include <optional>

#include "definition.hpp"

namespace segue {

struct MarkerMatch {
  double phase = 0;  ///< Of the other clip.
  double ratio = 1;  ///< How fast that phase moves for this clip's, until the next shared event,
  Time until{};      ///< which this clip reaches then.
};

/// The place in `other` that lies at the same fraction between the same two shared events as
/// `playhead` does in `clip`; of several, the nearest to the phase `near`. Nothing if the clips
/// share no event.
[[nodiscard]] std::optional<MarkerMatch> match_markers(const Definition& definition, ClipId clip,
                                                       const Playhead& playhead, Time now,
                                                       ClipId other, double near);

}  // namespace segue
