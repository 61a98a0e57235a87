#pragma once

#include <segue/graph/importer.hpp>

// Each refuses by throwing, and may crash on a damaged file.

namespace segue::assimp {

[[nodiscard]] RawAsset read_bvh(const ImportRequest& request);
[[nodiscard]] RawAsset read_collada(const ImportRequest& request);

}  // namespace segue::assimp
