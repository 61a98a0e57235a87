#include "solver.hpp"

#include "importing/fit.hpp"
#include "importing/rotations.hpp"

namespace segue::mmd {

using namespace importing;

Solver::Solver(const Model& model, const BoundMotion& motion, const BoneGroup& group,
               std::span<Placement> locals, Budget& budget)
    : model_{model}, motion_{motion}, group_{group}, locals_{locals}, budget_{budget} {
  for (const Constraint* constraint : group.constraints) {
    if (const auto* chain = std::get_if<IkChain>(constraint)) {
      constraints_.emplace_back(Chain{chain->goal, {model, *chain, budget}});
    } else {
      constraints_.emplace_back(std::get<Inheritance>(*constraint));
    }
  }
}

std::vector<double> Solver::knots() const {
  std::vector<double> knots;
  for (const auto& [morph, offset] : group_.morph_offsets) {
    budget_.spend(2 * motion_.morphs[morph].size());
    add_knots(motion_.morphs[morph], knots);
  }
  for (const int bone : group_.inputs) {
    budget_.spend(2 * (motion_.bones[bone].size() + motion_.ik_switches[bone].size()));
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
  budget_.spend(group_.inputs.size() + group_.morph_offsets.size() + constraints_.size());
  for (const int bone : group_.inputs) {
    const std::vector<BoneKey>& keys = motion_.bones[bone];
    locals_[bone] = keys.empty() ? Placement{} : sample(keys, time);
    locals_[bone].translation += rest_offset(model_, bone);
  }
  for (const auto& [morph, moved] : group_.morph_offsets) {
    const double weight = sample(motion_.morphs[morph], time);
    Placement& local = locals_[moved.bone];
    local.translation += weight * moved.offset.translation;
    local.rotation = share_of(moved.offset.rotation, weight) * local.rotation;
  }
  for (const auto& constraint : constraints_) {
    std::visit([&](const auto& kind) { apply(kind, time); }, constraint);
  }
}

Placement Solver::in_model(int bone) const {
  Placement placement;
  std::uint64_t depth = 0;
  for (; bone >= 0; bone = model_.bones[bone].parent, ++depth) {
    placement = locals_[bone] * placement;
  }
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
