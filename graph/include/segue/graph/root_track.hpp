#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec4.hpp>

namespace segue {

/// The travel that was taken out of a clip: where its root goes, in the asset's scene space.
struct RootTrack {
  std::vector<float> phases;  ///< Ascending, at least one.
  /// x, y, z, and in w the heading, counted on through whole turns. Between them it is linear.
  std::vector<glm::vec4> places;
  bool turns = false;

  [[nodiscard]] glm::dvec4 at(double phase) const;
};

/// A clip's copy with its root pinned, and the travel that was taken out of it.
struct PinnedClip {
  std::uint32_t curves = 0;  ///< As `Play::curves`.
  RootTrack track;
};

}  // namespace segue
