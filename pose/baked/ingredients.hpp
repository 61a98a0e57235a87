#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <segue/graph/supplier.hpp>

namespace segue::baked {

struct GraphFile {
  std::string name;  ///< Its path from the top graph's folder.
  std::string text;
  /// The file for each name in it. This counts the graph files, and after them the asset files.
  std::map<std::string, std::uint32_t, std::less<>> links;
};

struct ClipName {
  std::string name;
  std::string alias;
};

struct AssetFile {
  std::string name;  ///< Without its folder.
  std::vector<ClipName> clips;
  bool is_more = false;  ///< No graph file names it.
};

struct Pin {
  Pinning pinning;
  std::optional<RootTrack> track;
};

/// All that a `Supplier` gave to one load, but for curves. With them, the load can be made again.
struct Ingredients {
  std::vector<GraphFile> graph_files;  ///< The top graph's first.
  std::vector<AssetFile> asset_files;
  RawAsset asset;
  std::vector<Pin> pins;  ///< The tracks are in the order of their clips in the rig.
  std::vector<std::string> root_motion_clips;
};

}  // namespace segue::baked
