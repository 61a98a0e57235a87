#pragma once

#include <segue/graph/importer.hpp>

namespace segue {

/// Reads MikuMikuDance's PMD and PMX models as rigs, and its VMD motions as clips. A motion's IK,
/// inherited movement and morphs are worked out on the request's rig, and fitted with plain curves.
[[nodiscard]] Importer mmd_importer();

}  // namespace segue
