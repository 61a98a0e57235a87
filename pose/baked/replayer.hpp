#pragma once

#include "ingredients.hpp"

namespace segue::baked {

/// Loads the graph that `ingredients` were kept from. `file` is the baked file's path, or empty.
/// The result's asset has no curves, and lacks the pinned clips that follow its own in the rig.
[[nodiscard]] Result<LoadedGraph> replay(Ingredients ingredients, const std::filesystem::path& file,
                                         const Registry& registry, const LoadOptions& options);

}  // namespace segue::baked
