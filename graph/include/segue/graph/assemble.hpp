#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <segue/graph/raw_asset.hpp>

namespace segue {

inline constexpr std::size_t max_joints = 32'767;
inline constexpr double max_clip_seconds = 1'000'000;

/// What an importer made of one file.
struct NamedAsset {
  std::string file;  ///< For diagnostics.
  RawAsset asset;
};

/// Checks what importers made of a character's files, and joins them into one asset.
///
/// The first asset with joints gives the skeleton: its skins' joints, every node that a clip
/// animates and their ancestors, parents first. The other assets' clips bind to it by joint and
/// morph name. A repeated name is numbered (`Head#2`), and a clip has at most one curve for a
/// channel of a target. Adding an asset at the end keeps the indices of earlier clips and joints.
[[nodiscard]] Result<RawAsset> assemble(std::vector<NamedAsset> assets);

/// What makes `asset` unsafe to play: bad indices, cycles, sizes, numbers or key times.
[[nodiscard]] Diagnostics validate(const RawAsset& asset, const std::string& file);

}  // namespace segue
