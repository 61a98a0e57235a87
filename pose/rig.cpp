#include <segue/pose/rig.hpp>

#include <algorithm>
#include <cstring>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <segue/graph/assemble.hpp>

#include "bare_rig.hpp"
#include "compile/clip_compiler.hpp"
#include "rig_data.hpp"

namespace segue {
namespace {

template <class Part>
std::optional<std::size_t> find(std::span<const Part> parts, std::string_view name) {
  const auto found = std::ranges::find(parts, name, &Part::name);
  if (found == parts.end()) return std::nullopt;
  return found - parts.begin();
}

void add_rest_pose(RigData& rig) {
  for (const Channel channel : all_channels) {
    const std::size_t count = rig.lane_count(channel);
    rig.rest[channel] = static_cast<std::uint32_t>(rig.rows.size());
    rig.rows.resize(rig.rows.size() + blocks_for(count) * components_of(channel));
    for (std::size_t lane = 0; lane < blocks_for(count) * block_lanes; ++lane) {
      glm::vec4 value = value_of(Transform{}, channel);
      if (lane < count && (channel != Channel::scale || rig.rests_scaled)) {
        value = channel == Channel::morph ? glm::vec4{rig.morphs[lane].rest}
                                          : value_of(rig.joints[lane].rest, channel);
      }
      set_lane(&rig.rows[rig.rest[channel]], channel, lane, value);
    }
  }
}

/// Exporters leave scales that are 1 but for rounding; the kernels skip them if no chain notices.
bool rests_scaled(const std::vector<RawJoint>& joints) {
  std::vector<float> drift;
  for (const RawJoint& joint : joints) {
    drift.push_back(glm::distance(joint.rest.scale, glm::vec3{1}) +
                    (joint.parent < 0 ? 0 : drift[joint.parent]));
    if (drift.back() > 1e-5F) return true;
  }
  return false;
}

std::vector<JointSlots> assign_slots(const std::vector<RawJoint>& joints) {
  std::vector<std::size_t> children_left(joints.size());
  for (const RawJoint& joint : joints) {
    if (joint.parent >= 0) ++children_left[joint.parent];
  }
  std::vector<JointSlots> slots(joints.size());
  std::vector<std::uint32_t> vacant;
  std::uint32_t highest = 0;
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    if (const int parent = joints[joint].parent; parent >= 0) {
      slots[joint].parent = slots[parent].own;
      if (--children_left[parent] == 0) vacant.push_back(slots[parent].own);
    }
    if (children_left[joint] == 0) continue;
    if (vacant.empty()) vacant.push_back(++highest);
    slots[joint].own = vacant.back();
    vacant.pop_back();
  }
  return slots;
}

void add_inverse_binds(RigData& rig) {
  for (const RawSkin& skin : rig.skins) {
    rig.skin_binds.push_back(static_cast<std::uint32_t>(rig.rows.size()));
    for (const glm::mat4& bind : skin.inverse_binds) {
      const glm::mat4 by_rows = glm::transpose(bind);
      std::memcpy(rig.rows.emplace_back().lanes.data(), glm::value_ptr(by_rows), sizeof by_rows);
    }
  }
}

/// A clip's own name wins over another's alias.
void add_clip_names(RigData& rig, const std::vector<RawClip>& clips) {
  for (const auto name : {&RawClip::name, &RawClip::alias}) {
    for (std::uint32_t clip = 0; clip < clips.size(); ++clip) {
      if (!(clips[clip].*name).empty()) rig.clip_names.emplace_back(clips[clip].*name, clip);
    }
  }
  std::ranges::stable_sort(rig.clip_names, {}, &std::pair<std::string, std::uint32_t>::first);
}

/// Wild cubic curves need many frames for each key, so their memory is held to a generous multiple
/// of the curves' own, and to what 32-bit indices reach.
std::size_t clip_byte_limit(const RawAsset& asset) {
  std::size_t bytes = std::size_t{256} << 20;
  for (const RawClip& clip : asset.clips) {
    for (const RawCurve& curve : clip.curves) bytes += 32 * std::span{curve.values}.size_bytes();
  }
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  bytes /= 256;  // So that any large allocation is a fault.
#endif
  return std::min(bytes, std::size_t{UINT32_MAX});
}

}  // namespace

Rig::Rig() : data_{std::make_shared<RigData>()} {}

std::span<const RawJoint> Rig::joints() const { return data_->joints; }
std::span<const RawSkin> Rig::skins() const { return data_->skins; }
std::span<const RawMorph> Rig::morphs() const { return data_->morphs; }
std::size_t Rig::clip_count() const { return data_->clips.size(); }
std::size_t Rig::clip_bytes() const { return segue::clip_bytes(*data_); }

std::optional<std::size_t> Rig::find_joint(std::string_view name) const {
  return find(joints(), name);
}

std::optional<std::size_t> Rig::find_morph(std::string_view name) const {
  return find(morphs(), name);
}

std::optional<std::uint32_t> Rig::find_clip(std::string_view name) const {
  const auto found = std::ranges::lower_bound(
      data_->clip_names, name, {}, [](const auto& entry) { return std::string_view{entry.first}; });
  if (found == data_->clip_names.end() || found->first != name) return std::nullopt;
  return found->second;
}

Result<std::shared_ptr<RigData>> make_bare_rig(const RawAsset& assembled) {
  if (Diagnostics problems = validate(assembled, {}); !problems.empty()) {
    return tl::make_unexpected(std::move(problems));
  }
  auto rig = std::make_shared<RigData>();
  rig->joints = assembled.joints;
  rig->skins = assembled.skins;
  rig->morphs = assembled.morphs;
  for (const RawJoint& joint : rig->joints) {
    if (std::cmp_greater_equal(joint.parent, rig->parent_rows.size())) {
      return failure({}, "invalid-asset",
                     fmt::format("joint \"{}\" comes before its parent", joint.name));
    }
    rig->parent_rows.push_back(static_cast<std::uint32_t>(joint.parent + 1));
  }
  rig->rests_scaled = rests_scaled(rig->joints);
  rig->slots = assign_slots(rig->joints);
  add_rest_pose(*rig);
  add_inverse_binds(*rig);
  add_clip_names(*rig, assembled.clips);
  return rig;
}

Result<Rig> make_rig(const RawAsset& assembled) {
  Result<std::shared_ptr<RigData>> rig = make_bare_rig(assembled);
  if (!rig) return tl::make_unexpected(std::move(rig.error()));
  const std::size_t limit = clip_byte_limit(assembled);
  ClipCompiler compiler{**rig, limit};
  for (const RawClip& clip : assembled.clips) {
    if (compiler.add(clip)) continue;
    return failure({}, "limit",
                   fmt::format("with \"{}\", the compiled clips would take more than {} MiB",
                               clip.name, limit >> 20));
  }
  compiler.finish();
  return Rig{std::move(*rig)};
}

}  // namespace segue
