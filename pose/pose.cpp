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

constexpr std::array joint_channels{Channel::translation, Channel::rotation, Channel::scale};

template <class Matrix>
MatrixOutput output_to(std::span<Matrix> matrices, std::size_t joints) {
  return {reinterpret_cast<float*>(matrices.data()), Matrix::length() == 3, joints};
}

/// Puts the joints from `first` on, as far as `pose` stores them, back at rest.
void rest_from(std::size_t first, const RigData& rig, const LocalPose& pose) {
  for (const Channel channel : joint_channels) {
    const Row* rest = rig.rest_rows(channel);
    for (std::size_t joint = first; joint < pose[channel].blocks * block_lanes; ++joint) {
      set_lane(pose[channel].rows, channel, joint, get_lane(rest, channel, joint));
    }
  }
}

/// Animates the first `joints` joints, and writes `output`.
PoseStatus pose_into(const MatrixOutput& output, const RigData& rig, const Mix& mix,
                     std::size_t joints) {
  const MixCheck check{rig, mix};
  if (check.status != PoseStatus::ok || output.joints == 0) return check.status;
  Workspace space{output.joints};
  for (const Channel channel : joint_channels) {
    space.pose[channel].blocks =
        std::min<std::size_t>(check.active_blocks[channel], blocks_for(joints));
  }
  pose_layers(rig, mix.layers, space.pose, space.work);
  if (joints < output.joints) rest_from(joints, rig, space.pose);
  write_matrices(rig, space.pose, output, space.work);
  return PoseStatus::ok;
}

template <class Matrix>
PoseStatus pose_model(const RigData& rig, const Mix& mix, std::span<Matrix> matrices,
                      Detail detail) {
  const std::size_t joints = std::min(detail.joints, rig.joints.size());
  if (matrices.size() < joints) return PoseStatus::short_span;
  return pose_into(output_to(matrices, joints), rig, mix, joints);
}

template <class Matrix>
PoseStatus pose_skin(const RigData& rig, const Mix& mix, std::size_t skin,
                     std::span<Matrix> matrices, Detail detail) {
  if (skin >= rig.skins.size()) return PoseStatus::unknown_skin;
  if (matrices.size() < rig.skins[skin].joints.size()) return PoseStatus::short_span;
  MatrixOutput output = output_to(matrices, rig.joints.size());
  output.skin = &rig.skins[skin];
  output.inverse_binds = rig.rows.data() + rig.skin_binds[skin];
  return pose_into(output, rig, mix, std::min(detail.joints, rig.joints.size()));
}

void use_all_joints(const RigData& rig, LocalPose& pose) {
  for (const Channel channel : joint_channels) pose[channel].blocks = blocks_for(rig.joints.size());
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
  return pose_model(rig.data(), mix, matrices, detail);
}

PoseStatus evaluate_pose(const Rig& rig, const Mix& mix, std::span<glm::mat3x4> matrices,
                         Detail detail) {
  return pose_model(rig.data(), mix, matrices, detail);
}

PoseStatus evaluate_skinning(const Rig& rig, const Mix& mix, std::size_t skin,
                             std::span<glm::mat4> matrices, Detail detail) {
  return pose_skin(rig.data(), mix, skin, matrices, detail);
}

PoseStatus evaluate_skinning(const Rig& rig, const Mix& mix, std::size_t skin,
                             std::span<glm::mat3x4> matrices, Detail detail) {
  return pose_skin(rig.data(), mix, skin, matrices, detail);
}

PoseStatus evaluate_local_pose(const Rig& rig, const Mix& mix, std::span<Transform> transforms) {
  const RigData& data = rig.data();
  if (transforms.size() < data.joints.size()) return PoseStatus::short_span;
  if (const MixCheck check{data, mix}; check.status != PoseStatus::ok) return check.status;
  Workspace space{data.joints.size()};
  use_all_joints(data, space.pose);
  pose_layers(data, mix.layers, space.pose, space.work);
  for (std::size_t joint = 0; joint < data.joints.size(); ++joint) {
    for (const Channel channel : joint_channels) {
      read_channel(space.pose, channel, joint, transforms[joint]);
    }
  }
  return PoseStatus::ok;
}

PoseStatus evaluate_morphs(const Rig& rig, const Mix& mix, std::span<float> weights) {
  const RigData& data = rig.data();
  if (weights.size() < data.morphs.size()) return PoseStatus::short_span;
  if (const MixCheck check{data, mix}; check.status != PoseStatus::ok) return check.status;
  Workspace space{data.morphs.size()};
  ChannelPose& morphs = space.pose[Channel::morph];
  morphs.blocks = blocks_for(data.morphs.size());
  pose_layers(data, mix.layers, space.pose, space.work);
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
  Workspace space{data.joints.size()};
  load_transforms(data, transforms, space.pose);
  lay_over(data, Layer{{&play, 1}}, space.pose, space.work);
  for (const Channel channel : joint_channels) {
    for (std::size_t joint = 0; joint < data.joints.size(); ++joint) {
      const TrackBlock& tracks = data.blocks[compiled.first_block[channel] + joint / block_lanes];
      if ((tracks.animated >> joint % block_lanes & 1U) == 0) continue;
      read_channel(space.pose, channel, joint, transforms[joint]);
    }
  }
  return PoseStatus::ok;
}

PoseStatus local_to_model(const Rig& rig, std::span<const Transform> transforms,
                          std::span<glm::mat4> matrices) {
  const RigData& data = rig.data();
  const std::size_t joints = data.joints.size();
  if (transforms.size() < joints || matrices.size() < joints) return PoseStatus::short_span;
  Workspace space{joints};
  load_transforms(data, transforms, space.pose);
  write_matrices(data, space.pose, output_to(matrices, joints), space.work);
  return PoseStatus::ok;
}

std::string_view pose_instruction_set() { return chosen_instruction_set(); }

}  // namespace segue
