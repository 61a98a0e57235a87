#pragma once

#include <segue/graph/importer.hpp>

namespace segue {

/// Reads the nodes, skins, morph weights and animations of `.gltf` and `.glb` files.
[[nodiscard]] Importer gltf_importer();

}  // namespace segue
