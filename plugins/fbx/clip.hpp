#pragma once

#include "take.hpp"

namespace segue::fbx {

/// The clip has no curves if the take moves no node or morph. Adds to the scene's `shears`.
[[nodiscard]] RawClip fit_take(const Take& take, Scene& scene, importing::Budget& budget);

}  // namespace segue::fbx
