#include "samples/mmd_files.hpp"

#include <algorithm>

#include "samples/bytes.hpp"

namespace segue::test {
namespace {

std::uint8_t u8(std::size_t number) { return static_cast<std::uint8_t>(number); }
std::uint16_t u16(std::size_t number) { return static_cast<std::uint16_t>(number); }
std::uint32_t u32(std::size_t number) { return static_cast<std::uint32_t>(number); }

/// The name, and an empty English one.
Bytes& put_names(Bytes& file, const std::string& name) {
  return file.put(u32(name.size())).field(name, name.size()).put(0);
}

void put_pmx_bone(Bytes& file, const MmdBone& bone) {
  const int flags =
      (bone.inherits_from < 0 ? 0 : bone.inherit_flags) | (bone.effector < 0 ? 0 : 0x20);
  put_names(file, bone.name).put(bone.position, u16(bone.parent), bone.layer, u16(flags)).zeros(12);
  if (bone.inherits_from >= 0) file.put(u16(bone.inherits_from), bone.share);
  if (bone.effector < 0) return;
  file.put(u16(bone.effector), bone.iterations, 2.0F, u32(bone.links.size()));
  for (const MmdLink& link : bone.links) {
    file.put(u16(link.bone), link.knee);
    if (link.knee) file.put(glm::vec3{-3.14159F, 0, 0}, glm::vec3{-0.00873F, 0, 0});
  }
}

void put_pmx_morph(Bytes& file, const MmdMorph& morph) {
  put_names(file, morph.name).zeros(1);
  if (!morph.members.empty()) {
    file.put(u8(0), u32(morph.members.size()));
    for (const auto& [member, share] : morph.members) file.put(u8(member), share);
  } else if (morph.moves_bone) {
    file.put(u8(2), 1, u16(morph.moves_bone->first), morph.moves_bone->second);
    file.put(glm::vec4{0, 0, 0, 1});
  } else {
    file.put(u8(1), 1).zeros(16);
  }
}

void put_pmd_bone(Bytes& file, const MmdBone& bone) {
  file.field(bone.name, 20).put(u16(bone.parent), u16(bone.inherits_from));
  file.put(u8(bone.inherits_from < 0 ? 0 : 9), static_cast<std::int16_t>(100 * bone.share));
  file.put(bone.position);
}

}  // namespace

std::string pmx_file(const std::vector<MmdBone>& bones, const std::vector<MmdMorph>& morphs) {
  Bytes file{"PMX "};
  file.put(2.0F, std::array<std::uint8_t, 9>{8, 1, 0, 4, 1, 1, 2, 1, 1});
  put_names(file, "model").put(0, 0);
  file.put(1).zeros(32).put(u8(1)).zeros(12);  // One vertex, with two bones.
  file.put(0, 0, 0, u32(bones.size()));
  for (const MmdBone& bone : bones) put_pmx_bone(file, bone);
  file.put(u32(morphs.size()));
  for (const MmdMorph& morph : morphs) put_pmx_morph(file, morph);
  file.put(0, u32(bones.size()));
  for (std::size_t i = 0; i < bones.size(); ++i) {
    put_names(file, "body").put(u16(i)).zeros(60).put(bones[i].simulated);
  }
  return file.put(0).data;
}

std::string pmd_file(const std::vector<MmdBone>& bones, const std::vector<MmdMorph>& morphs) {
  Bytes file{"Pmd"};
  file.put(1.0F).field("model", 20).zeros(256).put(0, 0, 0, u16(bones.size()));
  for (const MmdBone& bone : bones) put_pmd_bone(file, bone);
  file.put(u16(bones.size() - std::ranges::count(bones, -1, &MmdBone::effector)));
  for (std::size_t i = 0; i < bones.size(); ++i) {
    if (bones[i].effector < 0) continue;
    file.put(u16(i), u16(bones[i].effector), u8(bones[i].links.size()), u16(bones[i].iterations),
             0.5F);
    for (const MmdLink& link : bones[i].links) file.put(u16(link.bone));
  }
  file.put(u16(morphs.size() + 1)).field("base", 20).put(1, u8(0)).zeros(16);
  for (const MmdMorph& morph : morphs) file.field(morph.name, 20).put(1, u8(1)).zeros(16);
  return file.zeros(6).data;
}

std::string vmd_file(const std::vector<VmdBoneKey>& bones, const std::vector<VmdValueKey>& morphs,
                     const std::vector<VmdValueKey>& switches) {
  Bytes file;
  file.field("Vocaloid Motion Data 0002", 30).field("model", 20).put(u32(bones.size()));
  for (const VmdBoneKey& key : bones) {
    file.field(key.name, 15).put(key.frame, key.position, key.rotation);
    for (const std::uint8_t handle : key.x_easing) file.put(u32(handle));
    for (int channel = 1; channel < 4; ++channel) file.put(20, 20, 107, 107);
  }
  file.put(u32(morphs.size()));
  for (const VmdValueKey& key : morphs) file.field(key.name, 15).put(key.frame, key.value);
  if (switches.empty()) return file.data;
  file.put(0, 0, 0, u32(switches.size()));
  for (const VmdValueKey& key : switches) {
    file.put(key.frame, true, 1).field(key.name, 20).put(key.value != 0);
  }
  return file.data;
}

std::vector<MmdBone> mmd_leg() {
  return {{"hips", -1, {0, 9, 0}},
          {"thigh", 0, {0, 8, 0}},
          {"knee", 1, {0, 4, -0.2F}},
          {"ankle", 2, {0, 0, 0}},
          {.name = "goal", .effector = 3, .links = {{2, true}, {1}}}};
}

}  // namespace segue::test
