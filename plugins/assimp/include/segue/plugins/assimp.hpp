#pragma once

#include <segue/graph/importer.hpp>

namespace segue {

/// Reads BVH and Collada rigs and clips. Each file is read in a short-lived child process, since a
/// damaged one can make Assimp crash, hang or ask for all memory.
[[nodiscard]] Importer assimp_importer();

}  // namespace segue
