#pragma once

#include <optional>
#include <vector>

#include "ik.hpp"
#include "motion.hpp"

namespace segue::mmd {

/// A motion's keys by the index of the model's bone or morph; empty where it has none.
struct BoundMotion {
  std::vector<std::vector<BoneKey>> bones;
  std::vector<std::vector<SwitchKey>> ik_switches;  ///< By goal.
  std::vector<std::vector<MorphKey>> morphs;        ///< With what their groups add.
};

/// Poses the bones that a motion moves by more than their own keys: by bone morphs, inheritance
/// and IK.
class Solver {
 public:
  Solver(const Model& model, const BoundMotion& motion, importing::Budget& budget);

  /// Whether a bone is one of those.
  [[nodiscard]] bool solves(int bone) const { return solved_[bone]; }

  /// The times at which anything that they depend on has a key.
  [[nodiscard]] std::vector<double> knots() const;

  void pose(double time);

  /// Where the last `pose` put a solved bone in its parent.
  [[nodiscard]] const Placement& local(int bone) const { return locals_[bone]; }

 private:
  struct Chain {
    int goal;
    IkSolver solver;
  };

  // Each keeps the constraint if the motion moves something that it reads.
  void consider(const Inheritance& inheritance);
  void consider(const IkChain& chain);

  [[nodiscard]] bool moves(int bone) const;
  [[nodiscard]] bool moves_in_model(int bone) const;
  void need_with_ancestors(int bone);

  void apply(const Inheritance& inheritance, double time);
  void apply(const Chain& chain, double time);
  [[nodiscard]] Placement in_model(int bone) const;

  const Model& model_;
  const BoundMotion& motion_;
  importing::Budget& budget_;
  std::vector<bool> solved_;
  std::vector<bool> needed_;  ///< Read or written in a pose.
  std::vector<int> bones_;    ///< Those needed.
  std::vector<int> bone_morphs_;
  std::vector<std::variant<Inheritance, Chain>> constraints_;
  std::vector<Placement> locals_;
};

/// Adds the times of a track's keys, unless it has only one and so never changes.
template <class Key>
void add_knots(const std::vector<Key>& keys, std::vector<double>& knots) {
  if (keys.size() < 2) return;
  for (const Key& key : keys) knots.push_back(key.time);
}

/// Where a bone's own keys put it in its parent.
[[nodiscard]] Placement keyed_local(const Model& model, const BoundMotion& motion, int bone,
                                    double time);

}  // namespace segue::mmd
