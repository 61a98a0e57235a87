#pragma once

#include <segue/graph/importer.hpp>

namespace segue {

/// Reads the rig and the takes of an FBX 7 file, binary or text, in metres and with Y up. Layers,
/// pivots and every kind of key are fitted with plain curves.
[[nodiscard]] Importer fbx_importer();

}  // namespace segue
