#include "solver.hpp"

#include <algorithm>
#include <utility>

#include "importing/bake.hpp"
#include "importing/rotations.hpp"

namespace segue::mmd {

using namespace importing;

Placement keyed_local(const Model& model, const BoundMotion& motion, int bone, double time) {
  Placement local = motion.bones[bone].empty() ? Placement{} : sample(motion.bones[bone], time);
  local.translation += rest_offset(model, bone);
  return local;
}

Solver::Solver(const Model& model, const BoundMotion& motion, Budget& budget)
    : model_{model},
      motion_{motion},
      budget_{budget},
      solved_(model.bones.size()),
      needed_(model.bones.size()),
      locals_(model.bones.size()) {
  for (int morph = 0; std::cmp_less(morph, model.morphs.size()); ++morph) {
    if (motion.morphs[morph].empty() || model.morphs[morph].bones.empty()) continue;
    bone_morphs_.push_back(morph);
    for (const BoneOffset& moved : model.morphs[morph].bones) solved_[moved.bone] = true;
  }
  for (const Constraint& constraint : model.constraints) {
    std::visit([&](const auto& kind) { consider(kind); }, constraint);
  }
  for (int bone = 0; std::cmp_less(bone, model.bones.size()); ++bone) {
    if (needed_[bone] || solved_[bone]) bones_.push_back(bone);
  }
}

bool Solver::moves(int bone) const { return solved_[bone] || !motion_.bones[bone].empty(); }

bool Solver::moves_in_model(int bone) const {
  for (; bone >= 0; bone = model_.bones[bone].parent) {
    budget_.spend(1);
    if (moves(bone)) return true;
  }
  return false;
}

void Solver::need_with_ancestors(int bone) {
  for (; bone >= 0; bone = model_.bones[bone].parent) {
    budget_.spend(1);
    needed_[bone] = true;
  }
}

void Solver::consider(const Inheritance& inheritance) {
  const int source = inheritance.source;
  if (!(inheritance.in_model ? moves_in_model(source) : moves(source))) return;
  if (inheritance.in_model) need_with_ancestors(source);
  needed_[source] = true;
  solved_[inheritance.bone] = true;
  constraints_.emplace_back(inheritance);
}

void Solver::consider(const IkChain& chain) {
  const std::vector<SwitchKey>& switches = motion_.ik_switches[chain.goal];
  budget_.spend(switches.size());
  if (!switches.empty() && std::ranges::none_of(switches, &SwitchKey::on)) return;
  if (!moves_in_model(chain.goal) && !moves_in_model(chain.effector)) return;
  need_with_ancestors(chain.goal);
  need_with_ancestors(chain.effector);
  for (const IkLink& link : chain.links) solved_[link.bone] = true;
  constraints_.emplace_back(Chain{chain.goal, {model_, chain, budget_}});
}

std::vector<double> Solver::knots() const {
  std::vector<double> knots;
  for (const int morph : bone_morphs_) add_knots(motion_.morphs[morph], knots);
  for (const int bone : bones_) {
    add_knots(motion_.bones[bone], knots);
    const std::vector<SwitchKey>& switches = motion_.ik_switches[bone];
    for (std::size_t key = 1; key < switches.size(); ++key) {
      if (switches[key].on == switches[key - 1].on) continue;
      knots.insert(knots.end(), {just_before(switches[key].time), switches[key].time});
    }
  }
  return knots;
}

void Solver::pose(double time) {
  budget_.spend(bones_.size() + constraints_.size());
  for (const int bone : bones_) locals_[bone] = keyed_local(model_, motion_, bone, time);
  for (const int morph : bone_morphs_) {
    const double weight = sample(motion_.morphs[morph], time);
    budget_.spend(model_.morphs[morph].bones.size());
    for (const auto& [bone, offset] : model_.morphs[morph].bones) {
      locals_[bone].translation += weight * offset.translation;
      locals_[bone].rotation = share_of(offset.rotation, weight) * locals_[bone].rotation;
    }
  }
  for (const auto& constraint : constraints_) {
    std::visit([&](const auto& kind) { apply(kind, time); }, constraint);
  }
}

Placement Solver::in_model(int bone) const {
  Placement placement;
  std::uint64_t depth = 0;
  for (; bone >= 0; bone = model_.bones[bone].parent, ++depth)
    placement = locals_[bone] * placement;
  budget_.spend(depth / 8);
  return placement;
}

void Solver::apply(const Inheritance& inheritance, double /*time*/) {
  const int source = inheritance.source;
  Placement movement = inheritance.in_model ? in_model(source) : locals_[source];
  movement.translation -=
      inheritance.in_model ? model_.bones[source].position : rest_offset(model_, source);
  Placement& local = locals_[inheritance.bone];
  if (inheritance.rotation) local.rotation *= share_of(movement.rotation, inheritance.share);
  if (inheritance.translation) local.translation += inheritance.share * movement.translation;
}

void Solver::apply(const Chain& chain, double time) {
  const std::vector<SwitchKey>& switches = motion_.ik_switches[chain.goal];
  if (!switches.empty() && !sample(switches, time)) return;
  const glm::dvec3 goal = in_model(chain.goal).translation;
  chain.solver.solve(seen_from(in_model(chain.solver.base()), goal), locals_, budget_);
}

}  // namespace segue::mmd
