#include "model.hpp"

#include <utility>

#include "importing/refusal.hpp"

namespace segue::mmd {
namespace {

template <class T>
void check_index(int index, const std::vector<T>& items, std::string_view what) {
  if (index >= 0 && std::cmp_less(index, items.size())) return;
  importing::refuse("{} is number {}, but there are {}", what, index, items.size());
}

void check(const Inheritance& inheritance, const Model& model) {
  check_index(inheritance.source, model.bones, "the bone whose movement is inherited");
}

void check(const IkChain& chain, const Model& model) {
  check_index(chain.goal, model.bones, "an IK goal's bone");
  check_index(chain.effector, model.bones, "an IK effector's bone");
  for (const IkLink& link : chain.links) check_index(link.bone, model.bones, "an IK link's bone");
}

}  // namespace

void check_model(const Model& model) {
  // Every morph gets a copy of it.
  if (constexpr std::size_t longest = 1024; model.name.size() > longest) {
    importing::refuse_as("limit", fmt::format("the model's name is over {} bytes long", longest));
  }
  for (const Bone& bone : model.bones) {
    if (bone.parent != -1) check_index(bone.parent, model.bones, "a bone's parent");
  }
  for (const Constraint& constraint : model.constraints) {
    std::visit([&](const auto& kind) { check(kind, model); }, constraint);
  }
  for (const Morph& morph : model.morphs) {
    for (const GroupMember& member : morph.members) {
      check_index(member.morph, model.morphs, "a group's morph");
    }
    for (const BoneOffset& moved : morph.bones) {
      check_index(moved.bone, model.bones, "a morph's bone");
    }
  }
  Diagnostics problems = validate(to_rig(model), {});
  if (!problems.empty()) throw importing::Refusal{std::move(problems.front())};
}

glm::dvec3 rest_offset(const Model& model, int bone) {
  const int parent = model.bones[bone].parent;
  return model.bones[bone].position - (parent < 0 ? glm::dvec3{0} : model.bones[parent].position);
}

RawAsset to_rig(const Model& model) {
  RawAsset rig;
  rig.joints.reserve(model.bones.size());
  for (int index = 0; const Bone& bone : model.bones) {
    rig.joints.push_back({bone.name, bone.parent, {.translation = rest_offset(model, index++)}});
  }
  for (const Morph& morph : model.morphs) rig.morphs.push_back({model.name, morph.name});
  return rig;
}

}  // namespace segue::mmd
