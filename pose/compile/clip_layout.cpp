#include "compile/clip_layout.hpp"

#include <bit>
#include <cmath>

namespace segue {
namespace {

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

ClipLayout::ClipLayout(RigData& rig) : rig_{rig} {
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

void ClipLayout::add_clip(float duration) { rig_.clips.emplace_back(at_rest_).duration = duration; }

TrackBlock ClipLayout::at_rest(Channel channel, std::size_t index) const {
  return rig_.blocks[at_rest_.first_block[channel] + index];
}

void ClipLayout::add_block(Channel channel, std::size_t index, TrackBlock block) {
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    block.moving_before[lane] = block.run;
    block.run += block.moving >> lane & 1U;
  }
  CompiledClip& clip = rig_.clips.back();
  if (index == 0) clip.first_block[channel] = next_index(rig_.blocks);
  if (const unsigned active = lanes_off_rest(block, at_rest(channel, index), channel)) {
    clip.active_lanes[channel] =
        static_cast<std::uint32_t>(index * block_lanes + std::bit_width(active));
  }
  if (clip.timeline == 0) clip.timeline = block.timeline;
  rig_.blocks.push_back(block);
}

unsigned ClipLayout::lanes_off_rest(const TrackBlock& block, const TrackBlock& rest,
                                    Channel channel) const {
  unsigned lanes = block.moving;
  if (block.constants == rest.constants) return lanes;
  for (std::size_t part = 0; part < components_of(channel); ++part) {
    const Row& own = rig_.rows[block.constants + part];
    const Row& resting = rig_.rows[rest.constants + part];
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      lanes |= own.lanes[lane] != resting.lanes[lane] ? 1U << lane : 0U;
    }
  }
  return lanes;
}

std::uint32_t ClipLayout::add_timeline(std::span<const float> times) {
  rig_.timelines.push_back({next_index(rig_.times), static_cast<std::uint32_t>(times.size()),
                            times.front(), even_rate(times)});
  rig_.times.insert(rig_.times.end(), times.begin(), times.end());
  return next_index(rig_.timelines) - 1;
}

void ClipLayout::finish() {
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
