#pragma once

#include <utility>
#include <vector>

#include "importing/budget.hpp"
#include "motion.hpp"

namespace segue::mmd {

/// A motion's keys by the index of the model's bone or morph; empty where it has none.
struct BoundMotion {
  std::vector<std::vector<BoneKey>> bones;
  std::vector<std::vector<SwitchKey>> ik_switches;  ///< By goal.
  std::vector<std::vector<MorphKey>> morphs;        ///< With what their groups add.
};

/// Bones that can be posed apart from all others, such as one leg, or one bone that only its own
/// keys move. Each group is fitted by itself, so that its keys and its cost are its own.
struct BoneGroup {
  std::vector<int> bones;
  std::vector<int> inputs;  ///< Those, and the others that its constraints read.
  std::vector<std::pair<int, BoneOffset>> morph_offsets;  ///< Each with its morph.
  std::vector<const Constraint*> constraints;             ///< The model's, in order.
};

/// Every bone that the motion moves, by whatever means, is in one of these.
[[nodiscard]] std::vector<BoneGroup> group_bones(const Model& model, const BoundMotion& motion,
                                                 importing::Budget& budget);

}  // namespace segue::mmd
