#include "compile/clip_compiler.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include <glm/geometric.hpp>

#include <segue/graph/curve.hpp>

#include "compile/frame_times.hpp"

namespace segue {
namespace {

template <class T>
std::string bytes_of(std::span<const T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

/// See `packed_unit`. The upper half is rounded with the lower in place, so each is off by at most
/// half a step.
std::int32_t pack(float upper, float lower) {
  constexpr double steps = packed_unit / 65536;
  const long low_bits = std::lround(lower * steps) & 0xFFFF;
  const long high = std::lround(upper * steps - static_cast<double>(low_bits) / 65536);
  return static_cast<std::int32_t>(high * 65536 + low_bits);
}

/// Plays start at 0, and a timeline's first frame is taken for the clip's.
void drop_negative(std::vector<float>& times) {
  if (times.empty() || times.front() >= 0) return;
  std::erase_if(times, [](float time) { return time <= 0; });
  if (times.empty()) times.push_back(1);
  times.insert(times.begin(), 0);
}

/// The frames that a block's moving curves share, or nothing if they need more than `most`.
std::optional<std::vector<float>> shared_times(std::span<const RawCurve* const> curves,
                                               const Tolerance& tolerance, std::size_t most) {
  std::vector<float> times;
  for (const RawCurve* curve : curves) {
    std::ranges::set_union(std::exchange(times, {}), key_times(*curve), std::back_inserter(times));
  }
  for (const RawCurve* curve : curves) {
    subdivide(times, *curve, tolerance.of(*curve) * 3 / 4, most);
    if (times.size() > most) return std::nullopt;
  }
  drop_negative(times);
  return times;
}

}  // namespace

ClipCompiler::ClipCompiler(RigData& rig, std::size_t byte_limit)
    : rig_{rig}, layout_{rig}, byte_limit_{byte_limit} {}

bool ClipCompiler::add(const RawClip& clip) {
  layout_.add_clip(static_cast<float>(clip.duration));
  if (clip.curves.empty()) return true;

  ByChannel<std::vector<const RawCurve*>> lanes;
  for (const RawCurve& curve : clip.curves) {
    lanes[curve.channel].resize(blocks_for(rig_.lane_count(curve.channel)) * block_lanes);
    lanes[curve.channel][curve.target] = &curve;
  }
  const bool moves_joints = std::ranges::any_of(
      clip.curves, [](const RawCurve& curve) { return curve.channel != Channel::morph; });
  const Tolerance tolerance{std::span{rig_.joints}.first(moves_joints ? rig_.joints.size() : 0),
                            clip};
  for (const Channel channel : all_channels) {
    for (std::size_t index = 0; index < blocks_for(lanes[channel].size()); ++index) {
      TrackBlock block = layout_.at_rest(channel, index);
      const BlockCurves curves{&lanes[channel][index * block_lanes], block_lanes};
      if (!compile(block, channel, curves, tolerance)) return false;
      layout_.add_block(channel, index, block);
    }
  }
  return true;
}

bool ClipCompiler::compile(TrackBlock& block, Channel channel, BlockCurves curves,
                           const Tolerance& tolerance) {
  const auto* rest = &rig_.rows[block.constants];
  std::vector<Row> constants(rest, rest + components_of(channel));
  bool leaves_rest = false;
  std::vector<const RawCurve*> moving;
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    if (curves[lane] == nullptr) continue;
    const RawCurve& curve = *curves[lane];
    const auto bit = static_cast<std::uint16_t>(1U << lane);
    block.animated |= bit;
    if (curve.times.size() > 1) block.keyed |= bit;

    const float allowed = tolerance.of(curve);
    if (moves(curve, allowed * 3 / 4)) {
      block.moving |= bit;
      moving.push_back(&curve);
    } else if (const glm::vec4 value = sample(curve, curve.times.front());
               distance(channel, value, get_lane(rest, channel, lane)) > allowed / 4) {
      set_lane(constants.data(), channel, lane, value);
      leaves_rest = true;
    }
  }
  const std::size_t used = clip_bytes(rig_);
  if (used > byte_limit_) return false;
  const std::size_t frame_bytes = std::max<std::size_t>(moving.size(), 1) * sizeof(glm::vec4);
  const auto times = shared_times(moving, tolerance, (byte_limit_ - used) / frame_bytes);
  if (!times) return false;
  if (leaves_rest) block.constants = share_rows(constants);
  if (!moving.empty()) {
    block.packed = channel == Channel::rotation && tolerance.allows_packing();
    block.timeline = share_timeline(*times);
    add_keys(block, channel, moving, *times);
  }
  return true;
}

void ClipCompiler::add_keys(TrackBlock& block, Channel channel,
                            std::span<const RawCurve* const> moving, std::span<const float> times) {
  block.keys = block.packed ? next_index(rig_.packed_keys) : next_index(rig_.float_keys);
  std::vector<glm::vec4> frame(moving.size(), glm::vec4{0});
  for (const float time : times) {
    for (std::size_t i = 0; i < moving.size(); ++i) {
      const glm::vec4 value = sample(*moving[i], time);
      // Neighbouring frames lie on the short arc as stored, so that sampling need not look.
      frame[i] = channel == Channel::rotation && glm::dot(value, frame[i]) < 0 ? -value : value;
    }
    const int parts = static_cast<int>(components_of(channel));
    for (int part = 0; part < parts; part += block.packed ? 2 : 1) {
      for (const glm::vec4& value : frame) {
        if (block.packed) {
          rig_.packed_keys.push_back(pack(value[part], value[part + 1]));
        } else {
          rig_.float_keys.push_back(value[part]);
        }
      }
    }
  }
}

std::uint32_t ClipCompiler::share_rows(std::span<const Row> rows) {
  const auto [known, is_new] = known_rows_.try_emplace(bytes_of(rows), next_index(rig_.rows));
  if (is_new) rig_.rows.insert(rig_.rows.end(), rows.begin(), rows.end());
  return known->second;
}

std::uint32_t ClipCompiler::share_timeline(std::span<const float> times) {
  const auto [known, is_new] = known_timelines_.try_emplace(bytes_of(times));
  if (is_new) known->second = layout_.add_timeline(times);
  return known->second;
}

}  // namespace segue
