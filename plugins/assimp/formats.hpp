#pragma once

#include <segue/graph/importer.hpp>

// Each refuses by throwing, and may crash on a damaged file.

namespace segue::assimp {

[[nodiscard]] RawAsset read_bvh(const ImportRequest& request);
[[nodiscard]] RawAsset read_collada(const ImportRequest& request);

class ColladaDocument;

/// The part of `read_collada` that needs no Assimp. It adds names, morphs and clips to an asset
/// whose joints and skins are named by their nodes' ids.
[[nodiscard]] RawAsset animate_collada(const ColladaDocument& document, RawAsset asset,
                                       const ImportRequest& request);

}  // namespace segue::assimp
