#pragma once

#include <optional>
#include <vector>

#include <glm/vec4.hpp>

#include <segue/graph/raw_asset.hpp>

namespace segue {

/// The travel that was taken out of a clip: where its root goes, in the asset's scene space.
struct RootTrack {
  std::vector<float> phases;  ///< Ascending, at least one.
  /// x, y, z, and in w the heading, counted on through whole turns. Between them it is linear.
  std::vector<glm::vec4> places;
  bool turns = false;

  [[nodiscard]] glm::dvec4 at(double phase) const;
};

/// The topmost joint that `clip` moves or turns, if it has one.
[[nodiscard]] std::optional<int> moving_root(const RawAsset& asset, const RawClip& clip);

/// Pins `root` to its rest position in `clip`, and with `yaw` to the heading that it starts with.
[[nodiscard]] RootTrack pin_root(const RawAsset& asset, RawClip& clip, int root, bool yaw);

}  // namespace segue
