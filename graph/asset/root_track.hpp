#pragma once

#include <optional>

#include <segue/graph/raw_asset.hpp>
#include <segue/graph/root_track.hpp>

namespace segue {

/// The topmost joint that `clip` moves or turns, if it has one.
[[nodiscard]] std::optional<int> moving_root(const RawAsset& asset, const RawClip& clip);

/// Pins `root` to its rest position in `clip`, and with `yaw` to the heading that it starts with.
[[nodiscard]] RootTrack pin_root(const RawAsset& asset, RawClip& clip, int root, bool yaw);

}  // namespace segue
