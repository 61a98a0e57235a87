#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <segue/graph/raw_asset.hpp>

namespace segue {

/// Joints and morphs are stored in blocks of this many, whatever the processor's vector width.
inline constexpr std::size_t block_lanes = 16;

constexpr std::size_t blocks_for(std::size_t lanes) {
  return (lanes + block_lanes - 1) / block_lanes;
}

/// One component across a block, or one joint's matrix by rows.
struct alignas(64) Row {
  std::array<float, block_lanes> lanes;
};

inline constexpr std::array all_channels{Channel::rotation, Channel::translation, Channel::scale,
                                         Channel::morph};

/// How many rows a block of the channel has. Rotations are x, y, z, w.
constexpr std::size_t components_of(Channel channel) {
  if (channel == Channel::morph) return 1;
  return channel == Channel::rotation ? 4 : 3;
}

template <class T>
struct ByChannel {
  std::array<T, all_channels.size()> items{};

  T& operator[](Channel channel) { return items[static_cast<std::size_t>(channel)]; }
  const T& operator[](Channel channel) const { return items[static_cast<std::size_t>(channel)]; }
};

/// The times of a run of frames: at least two, strictly ascending. A step is two frames that are
/// one representable float apart.
struct Timeline {
  std::uint32_t first = 0;  ///< In `RigData::times`.
  std::uint32_t frames = 0;
  float start = 0;
  float rate = 0;  ///< Frames a second if they are evenly spaced, or else 0.
};

/// A packed key holds two components of a rotation. It is this multiple of the one, and shifted
/// left by 16 bits it is this multiple of the other.
inline constexpr float packed_unit = 32767.0F * 65536.0F;

/// What one clip does with one channel of one block. Its masks have a bit for each lane.
///
/// Only moving lanes have keys. A frame is one run for each component (or packed pair), and a run
/// holds the moving lanes side by side.
struct TrackBlock {
  std::uint32_t constants = 0;  ///< In `RigData::rows`. Lanes that are not animated hold the rest.
  std::uint32_t keys = 0;       ///< In `RigData::packed_keys` or `RigData::float_keys`.
  std::uint32_t timeline = 0;
  std::uint16_t animated = 0;  ///< Has a curve.
  std::uint16_t keyed = 0;     ///< Has a curve with more than one key.
  std::uint16_t moving = 0;
  std::uint8_t run = 0;  ///< How many lanes move.
  bool packed = false;
  std::array<std::uint8_t, block_lanes> moving_before{};  ///< A lane's place in a run.
};

struct CompiledClip {
  ByChannel<std::uint32_t> first_block;  ///< In `RigData::blocks`.
  /// From this joint on, the clip never leaves the rest pose.
  ByChannel<std::uint32_t> active_lanes;
  std::uint32_t timeline = 0;  ///< The first that its blocks use.
  float duration = 0;
};

/// Where a group of characters keeps a joint's matrices while its children need them. Slots are
/// used again, so that they stay in the cache. Slot 0 holds the roots' parent.
struct JointSlots {
  std::uint32_t parent = 0;
  std::uint32_t own = 0;  ///< 0 for a joint with no children.
};

/// Everything that the kernels read is flat plain data, linked by indices.
struct RigData {
  std::vector<CompiledClip> clips;
  std::vector<TrackBlock> blocks;
  std::vector<Timeline> timelines;
  std::vector<float> times;  ///< Padded, so that two whole vectors can be read anywhere.
  std::vector<Row> rows;     ///< The rest pose, inverse binds and clips' constants.
  std::vector<std::int32_t> packed_keys;   ///< Padded, so that a whole vector can be read anywhere.
  std::vector<float> float_keys;           ///< Likewise.
  std::vector<std::uint32_t> parent_rows;  ///< One more than each joint's parent.
  std::vector<JointSlots> slots;
  std::vector<std::uint32_t> skin_binds;  ///< Each skin's first inverse bind in `rows`.
  ByChannel<std::uint32_t> rest;          ///< In `rows`.
  std::uint32_t first_constant = 0;       ///< In `rows`.
  bool rests_scaled = false;

  std::vector<RawJoint> joints;
  std::vector<RawSkin> skins;
  std::vector<RawMorph> morphs;
  std::vector<std::pair<std::string, std::uint32_t>> clip_names;  ///< Sorted; aliases too.

  [[nodiscard]] const Row* rest_rows(Channel channel) const { return rows.data() + rest[channel]; }

  [[nodiscard]] std::size_t lane_count(Channel channel) const {
    return channel == Channel::morph ? morphs.size() : joints.size();
  }
};

/// A transform's channel as a curve's value.
inline glm::vec4 value_of(const Transform& transform, Channel channel) {
  const glm::quat& q = transform.rotation;
  if (channel == Channel::rotation) return {q.x, q.y, q.z, q.w};
  return {channel == Channel::scale ? transform.scale : transform.translation, 0};
}

/// Sets one joint or morph in a channel's blocks.
inline void set_lane(Row* blocks, Channel channel, std::size_t lane, const glm::vec4& value) {
  Row* block = blocks + lane / block_lanes * components_of(channel);
  for (std::size_t part = 0; part < components_of(channel); ++part) {
    block[part].lanes[lane % block_lanes] = value[static_cast<int>(part)];
  }
}

inline glm::vec4 get_lane(const Row* blocks, Channel channel, std::size_t lane) {
  const Row* block = blocks + lane / block_lanes * components_of(channel);
  glm::vec4 value{0};
  for (std::size_t part = 0; part < components_of(channel); ++part) {
    value[static_cast<int>(part)] = block[part].lanes[lane % block_lanes];
  }
  return value;
}

}  // namespace segue
