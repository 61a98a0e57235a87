#pragma once

#include <filesystem>
#include <string_view>

#include <segue/graph/raw_asset.hpp>

namespace segue::test {

/// Where a glTF file of the assets folder or of `assimp-testmodels` lies. It may be absent.
[[nodiscard]] std::filesystem::path gltf_path(std::string_view name);

/// Throws if the file is refused.
[[nodiscard]] RawAsset import_gltf(const std::filesystem::path& path);

}  // namespace segue::test
