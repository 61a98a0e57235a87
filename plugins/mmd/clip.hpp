#pragma once

#include <string>

#include "importing/budget.hpp"
#include "model.hpp"
#include "motion.hpp"

namespace segue::mmd {

/// The model's joints and morphs, with the motion as their one clip. Bones and morphs that only the
/// motion has are added to them, so that binding the clip to the rig reports them.
[[nodiscard]] RawAsset fit_motion(Model model, Motion motion, const std::string& name,
                                  importing::Budget& budget);

}  // namespace segue::mmd
