#pragma once

#include <segue/graph/assemble.hpp>

namespace segue {

/// Points the curves of `source`'s clips at the joints and morphs of `rig` that have their targets'
/// names, and drops the others. Gives a warning for each clip that loses some curves, and an error
/// for each that loses all.
[[nodiscard]] Diagnostics bind_clips(NamedAsset& source, const RawAsset& rig);

}  // namespace segue
