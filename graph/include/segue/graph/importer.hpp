#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <segue/graph/file.hpp>
#include <segue/graph/raw_asset.hpp>

namespace segue {

/// One file to import. It lasts only for the call.
struct ImportRequest {
  std::filesystem::path path;
  std::string_view bytes;  ///< The whole file.
  const ReadFile& read;    ///< For the files that this one refers to.
  /// The earlier asset that gave the character its skeleton, and that asset's own file; null and
  /// empty if there is none. For formats whose clips cannot be read without their rig.
  const RawAsset* rig = nullptr;
  std::filesystem::path rig_path;
};

/// Reads one asset format.
struct Importer {
  std::string name;
  std::vector<std::string> extensions;  ///< Lower case, with the dot.
  /// What it returns is checked before use. A damaged file should give `invalid-asset`.
  Result<RawAsset> (*read)(const ImportRequest& request) = nullptr;
  /// Tells formats that share an extension apart. Null takes every such file.
  bool (*recognises)(std::string_view bytes) = nullptr;
};

}  // namespace segue
