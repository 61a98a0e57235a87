#pragma once

#include <segue/graph/raw_asset.hpp>

#include "views.hpp"

namespace segue::gltf {

/// Every node as a joint, in the file's order, with the file's skins and morphs.
[[nodiscard]] RawAsset read_nodes(const tinygltf::Model& model, Views& views);

}  // namespace segue::gltf
