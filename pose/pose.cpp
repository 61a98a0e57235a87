#include <segue/pose/pose.hpp>

#include <algorithm>
#include <array>

#include <glm/geometric.hpp>

#include <segue/graph/curve.hpp>

#include "kernels/kernels.hpp"
#include "mix_check.hpp"
#include "workspace.hpp"

namespace segue {
namespace {

static_assert(sizeof(glm::mat4) == 16 * sizeof(float) && sizeof(glm::mat3x4) == 12 * sizeof(float));
static_assert(pose_group_size == group_size);

constexpr std::array joint_channels{Channel::translation, Channel::rotation, Channel::scale};

/// Puts the rest of the block that holds joint `first` back at rest, in the channels that reach it.
void rest_from(std::size_t first, const RigData& rig, const LocalPose& pose) {
  const std::size_t lane = first % block_lanes;
  for (const Channel channel : joint_channels) {
    if (lane == 0 || pose[channel].lanes < first) continue;
    const std::size_t parts = components_of(channel);
    for (std::size_t row = first / block_lanes * parts; row < blocks_for(first) * parts; ++row) {
      std::copy_n(&rig.rest_rows(channel)[row].lanes[lane], block_lanes - lane,
                  &pose[channel].rows[row].lanes[lane]);
    }
  }
}

/// Poses one mix or a group. The first `joints` joints are animated.
template <std::size_t Characters>
PoseStatus pose_group(const RigData& rig, const Mix* mixes, std::size_t joints,
                      const MatrixOutput& output) {
  Workspace<Characters> space{output.joints};
  for (std::size_t character = 0; character < Characters; ++character) {
    const MixCheck check{rig, mixes[character]};
    if (check.status != PoseStatus::ok) return check.status;
    LocalPose& pose = space.poses[character];
    for (const Channel channel : joint_channels) {
      pose[channel].lanes = std::min<std::size_t>(check.active_lanes[channel], joints);
    }
  }
  pose_mixes(rig, mixes, space.poses, space.work);
  if (joints < output.joints) {
    for (const LocalPose& pose : space.poses) rest_from(joints, rig, pose);
  }
  write_matrices(rig, space.poses, output, space.work);
  return PoseStatus::ok;
}

/// `skin` is null for model matrices.
template <class Matrix>
PoseStatus pose_all(const RigData& rig, std::span<const Mix> mixes, const std::size_t* skin,
                    std::span<Matrix> matrices, Detail detail) {
  const std::size_t joints = std::min(detail.joints, rig.joints.size());
  MatrixOutput output{reinterpret_cast<float*>(matrices.data()), Matrix::length() == 3, joints};
  std::size_t each = joints;
  if (skin != nullptr) {
    if (*skin >= rig.skins.size()) return PoseStatus::unknown_skin;
    output.joints = rig.joints.size();
    output.skin = &rig.skins[*skin];
    output.inverse_binds = rig.rows.data() + rig.skin_binds[*skin];
    each = output.skin->joints.size();
  }
  const std::size_t room = mixes.size() > 1 ? matrices.size() / mixes.size() : matrices.size();
  if (room < each && !mixes.empty()) return PoseStatus::short_span;
  output.stride = room * sizeof(Matrix) / sizeof(float);

  while (!mixes.empty()) {
    const std::size_t count = mixes.size() >= group_size ? group_size : 1;
    const PoseStatus status = count == 1
                                  ? pose_group<1>(rig, mixes.data(), joints, output)
                                  : pose_group<group_size>(rig, mixes.data(), joints, output);
    if (status != PoseStatus::ok) return status;
    mixes = mixes.subspan(count);
    output.floats += count * output.stride;
  }
  return PoseStatus::ok;
}

void use_all_joints(const RigData& rig, LocalPose& pose) {
  for (const Channel channel : joint_channels) pose[channel].lanes = rig.joints.size();
}

void load_transforms(const RigData& rig, std::span<const Transform> transforms, LocalPose& pose) {
  use_all_joints(rig, pose);
  for (const Channel channel : joint_channels) {
    for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) {
      set_lane(pose[channel].rows, channel, joint, value_of(transforms[joint], channel));
    }
  }
  rest_from(rig.joints.size(), rig, pose);
}

void read_channel(const LocalPose& pose, Channel channel, std::size_t joint, Transform& transform) {
  const glm::vec4 value = get_lane(pose[channel].rows, channel, joint);
  assign(transform, channel, channel == Channel::rotation ? glm::normalize(value) : value);
}

bool is_percentage(float value) { return value >= 0 && value <= 100; }

}  // namespace

PoseStatus evaluate_pose(const Rig& rig, const Mix& mix, std::span<glm::mat4> matrices,
                         Detail detail) {
  return pose_all(rig.data(), {&mix, 1}, nullptr, matrices, detail);
}

PoseStatus evaluate_pose(const Rig& rig, const Mix& mix, std::span<glm::mat3x4> matrices,
                         Detail detail) {
  return pose_all(rig.data(), {&mix, 1}, nullptr, matrices, detail);
}

PoseStatus evaluate_skinning(const Rig& rig, const Mix& mix, std::size_t skin,
                             std::span<glm::mat4> matrices, Detail detail) {
  return pose_all(rig.data(), {&mix, 1}, &skin, matrices, detail);
}

PoseStatus evaluate_skinning(const Rig& rig, const Mix& mix, std::size_t skin,
                             std::span<glm::mat3x4> matrices, Detail detail) {
  return pose_all(rig.data(), {&mix, 1}, &skin, matrices, detail);
}

PoseStatus evaluate_poses(const Rig& rig, std::span<const Mix> mixes, std::span<glm::mat4> matrices,
                          Detail detail) {
  return pose_all(rig.data(), mixes, nullptr, matrices, detail);
}

PoseStatus evaluate_poses(const Rig& rig, std::span<const Mix> mixes,
                          std::span<glm::mat3x4> matrices, Detail detail) {
  return pose_all(rig.data(), mixes, nullptr, matrices, detail);
}

PoseStatus evaluate_skinnings(const Rig& rig, std::span<const Mix> mixes, std::size_t skin,
                              std::span<glm::mat4> matrices, Detail detail) {
  return pose_all(rig.data(), mixes, &skin, matrices, detail);
}

PoseStatus evaluate_skinnings(const Rig& rig, std::span<const Mix> mixes, std::size_t skin,
                              std::span<glm::mat3x4> matrices, Detail detail) {
  return pose_all(rig.data(), mixes, &skin, matrices, detail);
}

PoseStatus evaluate_local_pose(const Rig& rig, const Mix& mix, std::span<Transform> transforms) {
  const RigData& data = rig.data();
  if (transforms.size() < data.joints.size()) return PoseStatus::short_span;
  if (const MixCheck check{data, mix}; check.status != PoseStatus::ok) return check.status;
  Workspace<1> space{data.joints.size()};
  use_all_joints(data, space.poses[0]);
  pose_mixes(data, &mix, space.poses, space.work);
  for (std::size_t joint = 0; joint < data.joints.size(); ++joint) {
    for (const Channel channel : joint_channels) {
      read_channel(space.poses[0], channel, joint, transforms[joint]);
    }
  }
  return PoseStatus::ok;
}

PoseStatus evaluate_morphs(const Rig& rig, const Mix& mix, std::span<float> weights) {
  const RigData& data = rig.data();
  if (weights.size() < data.morphs.size()) return PoseStatus::short_span;
  if (const MixCheck check{data, mix}; check.status != PoseStatus::ok) return check.status;
  Workspace<1> space{data.morphs.size()};
  ChannelPose& morphs = space.poses[0][Channel::morph];
  morphs.lanes = data.morphs.size();
  pose_mixes(data, &mix, space.poses, space.work);
  for (std::size_t morph = 0; morph < data.morphs.size(); ++morph) {
    weights[morph] = get_lane(morphs.rows, Channel::morph, morph).x;
  }
  return PoseStatus::ok;
}

PoseStatus blend_frame(const Rig& rig, std::string_view clip, float clip_percent,
                       float blend_percent, std::span<Transform> transforms) {
  const RigData& data = rig.data();
  const std::optional<std::uint32_t> index = rig.find_clip(clip);
  if (!index) return PoseStatus::unknown_clip;
  if (transforms.size() < data.joints.size()) return PoseStatus::short_span;
  if (!is_percentage(clip_percent) || !is_percentage(blend_percent)) return PoseStatus::bad_number;

  const CompiledClip& compiled = data.clips[*index];
  const Play play{{}, *index, compiled.duration * (clip_percent / 100), blend_percent / 100};
  Workspace<1> space{data.joints.size()};
  load_transforms(data, transforms, space.poses[0]);
  lay_over(data, Layer{{&play, 1}}, space.poses[0], space.work);
  for (const Channel channel : joint_channels) {
    for (std::size_t joint = 0; joint < data.joints.size(); ++joint) {
      const TrackBlock& tracks = data.blocks[compiled.first_block[channel] + joint / block_lanes];
      if ((tracks.animated >> joint % block_lanes & 1U) == 0) continue;
      read_channel(space.poses[0], channel, joint, transforms[joint]);
    }
  }
  return PoseStatus::ok;
}

PoseStatus local_to_model(const Rig& rig, std::span<const Transform> transforms,
                          std::span<glm::mat4> matrices) {
  const RigData& data = rig.data();
  const std::size_t joints = data.joints.size();
  if (transforms.size() < joints || matrices.size() < joints) return PoseStatus::short_span;
  Workspace<1> space{joints};
  load_transforms(data, transforms, space.poses[0]);
  write_matrices(data, space.poses, {reinterpret_cast<float*>(matrices.data()), false, joints, 0},
                 space.work);
  return PoseStatus::ok;
}

std::string_view pose_instruction_set() { return chosen_instruction_set(); }

}  // namespace segue
