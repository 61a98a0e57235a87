#pragma once

#include <span>
#include <variant>
#include <vector>

#include "groups.hpp"
#include "ik.hpp"

namespace segue::mmd {

/// Poses one group of bones: by their keys, then bone morphs, then inheritance and IK.
class Solver {
 public:
  /// It works in `locals`, which has room for all of the model's bones.
  Solver(const Model& model, const BoundMotion& motion, const BoneGroup& group,
         std::span<Placement> locals, importing::Budget& budget);

  /// The times at which anything that the group depends on has a key.
  [[nodiscard]] std::vector<double> knots() const;

  /// Places the group's bones, each in its parent.
  void pose(double time);

 private:
  struct Chain {
    int goal;
    IkSolver solver;
  };

  void apply(const Inheritance& inheritance, double time);
  void apply(const Chain& chain, double time);
  [[nodiscard]] Placement in_model(int bone) const;

  const Model& model_;
  const BoundMotion& motion_;
  const BoneGroup& group_;
  std::span<Placement> locals_;
  importing::Budget& budget_;
  std::vector<std::variant<Inheritance, Chain>> constraints_;
};

/// Adds the times of a track's keys, unless it has only one and so never changes.
template <class Key>
void add_knots(const std::vector<Key>& keys, std::vector<double>& knots) {
  if (keys.size() < 2) return;
  for (const Key& key : keys) knots.push_back(key.time);
}

}  // namespace segue::mmd
