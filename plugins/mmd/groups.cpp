#include "groups.hpp"

#include <algorithm>
#include <map>

#include <boost/pending/disjoint_sets.hpp>

namespace segue::mmd {
namespace {

struct Access {
  const Constraint* constraint = nullptr;
  std::vector<int> reads;
  std::vector<int> writes;
};

void add_with_ancestors(const Model& model, int bone, std::vector<int>& bones) {
  for (; bone >= 0; bone = model.bones[bone].parent) bones.push_back(bone);
}

Access access_of(const Constraint& constraint, const Model& model, const BoundMotion& motion,
                 importing::Budget& budget) {
  Access access{&constraint};
  if (const auto* inheritance = std::get_if<Inheritance>(&constraint)) {
    access.reads = {inheritance->source};
    if (inheritance->in_model) add_with_ancestors(model, inheritance->source, access.reads);
    access.writes = {inheritance->bone};
    return access;
  }
  const auto& chain = std::get<IkChain>(constraint);
  const std::vector<SwitchKey>& switches = motion.ik_switches[chain.goal];
  budget.spend(switches.size());
  if (!switches.empty() && std::ranges::none_of(switches, &SwitchKey::on)) return access;
  add_with_ancestors(model, chain.goal, access.reads);
  add_with_ancestors(model, chain.effector, access.reads);
  for (const IkLink& link : chain.links) access.writes.push_back(link.bone);
  return access;
}

/// The constraints that read a bone that moves. Marks in `driven` the bones that they move in turn.
std::vector<Access> active_constraints(const Model& model, const BoundMotion& motion,
                                       std::vector<bool>& driven, importing::Budget& budget) {
  std::vector<Access> active;
  for (const Constraint& constraint : model.constraints) {
    Access access = access_of(constraint, model, motion, budget);
    budget.spend(2 * access.reads.size());
    const auto moves = [&](int bone) { return driven[bone] || !motion.bones[bone].empty(); };
    if (access.writes.empty() || std::ranges::none_of(access.reads, moves)) continue;
    for (const int bone : access.writes) driven[bone] = true;
    active.push_back(std::move(access));
  }
  return active;
}

}  // namespace

std::vector<BoneGroup> group_bones(const Model& model, const BoundMotion& motion,
                                   importing::Budget& budget) {
  std::vector<bool> driven(model.bones.size());
  std::vector<std::pair<int, BoneOffset>> offsets;
  for (int morph = 0; std::cmp_less(morph, model.morphs.size()); ++morph) {
    if (motion.morphs[morph].empty()) continue;
    for (const BoneOffset& offset : model.morphs[morph].bones) {
      offsets.emplace_back(morph, offset);
      driven[offset.bone] = true;
    }
  }
  const std::vector<Access> active = active_constraints(model, motion, driven, budget);

  boost::disjoint_sets_with_storage<> sets{model.bones.size()};
  for (const auto& [constraint, reads, writes] : active) {
    for (const int bone : writes) sets.union_set(writes[0], bone);
    for (const int bone : reads) {
      if (driven[bone]) sets.union_set(writes[0], bone);
    }
  }

  std::map<int, BoneGroup> by_set;
  for (int bone = 0; std::cmp_less(bone, model.bones.size()); ++bone) {
    if (driven[bone] || !motion.bones[bone].empty()) {
      by_set[sets.find_set(bone)].bones.push_back(bone);
    }
  }
  for (const auto& offset : offsets) {
    by_set[sets.find_set(offset.second.bone)].morph_offsets.push_back(offset);
  }
  for (const auto& [constraint, reads, writes] : active) {
    BoneGroup& group = by_set[sets.find_set(writes[0])];
    group.constraints.push_back(constraint);
    group.inputs.insert(group.inputs.end(), reads.begin(), reads.end());
  }

  std::vector<BoneGroup> groups;
  for (auto& [set, group] : by_set) {
    group.inputs.insert(group.inputs.end(), group.bones.begin(), group.bones.end());
    std::ranges::sort(group.inputs);
    group.inputs.erase(std::ranges::unique(group.inputs).begin(), group.inputs.end());
    groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace segue::mmd
