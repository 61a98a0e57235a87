#include "compile/clip_compiler.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <utility>

#include <glm/geometric.hpp>

#include <segue/graph/curve.hpp>

#include "compile/frame_times.hpp"

namespace segue {
namespace {

template <class T>
std::uint32_t next_index(const std::vector<T>& items) {
  return static_cast<std::uint32_t>(items.size());
}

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

/// The frames that a block's moving curves share.
std::vector<float> shared_times(std::span<const RawCurve* const> curves,
                                const Tolerance& tolerance) {
  std::vector<float> times;
  for (const RawCurve* curve : curves) {
    std::ranges::set_union(std::exchange(times, {}), key_times(*curve), std::back_inserter(times));
  }
  for (const RawCurve* curve : curves) subdivide(times, *curve, tolerance.of(*curve) * 3 / 4);
  drop_negative(times);
  return times;
}

/// Frames a second, if `times` are evenly spaced but for a float's rounding, or else 0.
float even_rate(std::span<const float> times) {
  const double spacing =
      (double{times.back()} - times.front()) / static_cast<double>(times.size() - 1);
  // Farther out, a float cannot place a time within its frame well enough.
  if (spacing < 1e-4 || times.back() - times.front() > 2000 * spacing ||
      std::abs(times.front()) > 2000 * spacing)
    return 0;
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    const double even = times.front() + static_cast<double>(frame) * spacing;
    if (std::abs(times[frame] - even) > 1e-5 * spacing + 2e-7 * std::abs(even)) return 0;
  }
  return static_cast<float>(1 / spacing);
}

}  // namespace

ClipCompiler::ClipCompiler(RigData& rig, std::size_t byte_limit)
    : rig_{rig}, byte_limit_{byte_limit} {
  rig.first_constant = next_index(rig.rows);
  rig.timelines.push_back({0, 2, 0, 1});  // For clips that hold still.
  rig.times = {0, 1};
  for (const Channel channel : all_channels) {
    at_rest_.first_block[channel] = next_index(rig.blocks);
    for (std::size_t block = 0; block < blocks_for(rig.lane_count(channel)); ++block) {
      rig.blocks.push_back(
          {rig.rest[channel] + static_cast<std::uint32_t>(block * components_of(channel))});
    }
  }
}

bool ClipCompiler::add(const RawClip& clip) {
  CompiledClip& compiled = rig_.clips.emplace_back(at_rest_);
  compiled.duration = static_cast<float>(clip.duration);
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
    if (lanes[channel].empty()) continue;
    compiled.first_block[channel] = next_index(rig_.blocks);
    for (std::uint32_t index = 0; index < blocks_for(lanes[channel].size()); ++index) {
      const TrackBlock rest = rig_.blocks[at_rest_.first_block[channel] + index];
      TrackBlock& block = rig_.blocks.emplace_back(rest);
      const BlockCurves curves{&lanes[channel][index * block_lanes], block_lanes};
      if (!compile(block, channel, curves, tolerance)) return false;
      if (const unsigned active = lanes_off_rest(block, rest, channel); active != 0) {
        compiled.active_lanes[channel] = index * block_lanes + std::bit_width(active);
      }
      if (compiled.timeline == 0) compiled.timeline = block.timeline;
    }
  }
  return true;
}

unsigned ClipCompiler::lanes_off_rest(const TrackBlock& block, const TrackBlock& rest,
                                      Channel channel) const {
  unsigned lanes = block.moving;
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    const bool differs = get_lane(&rig_.rows[block.constants], channel, lane) !=
                         get_lane(&rig_.rows[rest.constants], channel, lane);
    lanes |= differs ? 1U << lane : 0U;
  }
  return lanes;
}

bool ClipCompiler::compile(TrackBlock& block, Channel channel, BlockCurves curves,
                           const Tolerance& tolerance) {
  const auto* rest = &rig_.rows[block.constants];
  std::vector<Row> constants(rest, rest + components_of(channel));
  bool leaves_rest = false;
  std::vector<const RawCurve*> moving;
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    block.moving_before[lane] = block.run;
    if (curves[lane] == nullptr) continue;
    const RawCurve& curve = *curves[lane];
    const auto bit = static_cast<std::uint16_t>(1U << lane);
    block.animated |= bit;
    if (curve.times.size() > 1) block.keyed |= bit;

    const float allowed = tolerance.of(curve);
    if (moves(curve, allowed * 3 / 4)) {
      block.moving |= bit;
      ++block.run;
      moving.push_back(&curve);
    } else if (const glm::vec4 value = sample(curve, curve.times.front());
               distance(channel, value, get_lane(rest, channel, lane)) > allowed / 4) {
      set_lane(constants.data(), channel, lane, value);
      leaves_rest = true;
    }
  }
  const std::vector<float> times = shared_times(moving, tolerance);
  if (clip_bytes(rig_) + times.size() * block.run * sizeof(glm::vec4) > byte_limit_) return false;
  if (leaves_rest) block.constants = share_rows(constants);
  if (block.run > 0) {
    block.packed = channel == Channel::rotation && tolerance.allows_packing();
    block.timeline = share_timeline(times);
    add_keys(block, channel, moving, times);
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
  const auto [known, is_new] =
      known_timelines_.try_emplace(bytes_of(times), next_index(rig_.timelines));
  if (is_new) {
    rig_.timelines.push_back({next_index(rig_.times), static_cast<std::uint32_t>(times.size()),
                              times.front(), even_rate(times)});
    rig_.times.insert(rig_.times.end(), times.begin(), times.end());
  }
  return known->second;
}

void ClipCompiler::finish() {
  rig_.times.resize(rig_.times.size() + 2 * block_lanes);
  rig_.packed_keys.resize(rig_.packed_keys.size() + block_lanes);
  rig_.float_keys.resize(rig_.float_keys.size() + block_lanes);
  [](auto&... arrays) { (arrays.shrink_to_fit(), ...); }(rig_.clips, rig_.blocks, rig_.timelines,
                                                         rig_.times, rig_.rows, rig_.packed_keys,
                                                         rig_.float_keys);
}

std::size_t clip_bytes(const RigData& rig) {
  return [](const auto&... arrays) { return (std::span{arrays}.size_bytes() + ...); }(
             rig.clips, rig.blocks, rig.timelines, rig.times, rig.packed_keys, rig.float_keys) +
         (rig.rows.size() - rig.first_constant) * sizeof(Row);
}

}  // namespace segue
