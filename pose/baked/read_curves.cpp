#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "body.hpp"
#include "compile/clip_layout.hpp"

namespace segue::baked {
namespace {

template <class T>
std::span<const T> span_of(const flatbuffers::Vector<T>* numbers) {
  return {numbers->data(), numbers->size()};
}

/// With no early exit, so that it is vectorised.
bool all_finite(std::span<const float> numbers) {
  unsigned faults = 0;
  for (const float number : numbers) {
    faults |= std::abs(number) <= std::numeric_limits<float>::max() ? 0U : 1U;
  }
  return faults == 0;
}

class CurveReader {
 public:
  CurveReader(const stored::Curves& curves, RigData& rig)
      : curves_{curves}, rig_{rig}, layout_{rig} {}

  void run() {
    read_timelines();
    read_constants();
    rig_.clips.reserve(curves_.clips()->size());
    rig_.blocks.reserve(rig_.blocks.size() + curves_.blocks()->size());
    for (const stored::CompiledClip* clip : *curves_.clips()) read_clip(*clip);
    require(blocks_taken_ == curves_.blocks()->size(), "it has blocks that no clip uses");

    require(all_finite(span_of(curves_.float_keys())), "a key is not finite");
    read_keys(span_of(curves_.packed_keys()), packed_taken_, rig_.packed_keys);
    read_keys(span_of(curves_.float_keys()), floats_taken_, rig_.float_keys);
    layout_.finish();
  }

 private:
  void read_timelines() {
    std::span<const float> times = span_of(curves_.times());
    require(all_finite(times), "a frame's time is not finite");
    for (const std::uint32_t frames : *curves_.timelines()) {
      require(frames >= 2 && frames <= times.size(), "a timeline lacks frames");
      const std::span<const float> own = times.first(frames);
      require(
          own.front() >= 0 && std::ranges::adjacent_find(own, std::greater_equal{}) == own.end(),
          "a timeline's frames do not ascend from 0");
      layout_.add_timeline(own);
      times = times.subspan(frames);
    }
    require(times.empty(), "it has frames that no timeline uses");
  }

  void read_constants() {
    const std::span<const float> constants = span_of(curves_.constants());
    require(constants.size() % block_lanes == 0, "its constants are not whole rows");
    require(all_finite(constants), "a constant is not finite");
    rig_.rows.reserve(rig_.rows.size() + constants.size() / block_lanes);
    for (std::size_t first = 0; first < constants.size(); first += block_lanes) {
      std::copy_n(&constants[first], block_lanes, rig_.rows.emplace_back().lanes.begin());
    }
  }

  void read_clip(const stored::CompiledClip& clip) {
    require(clip.duration() >= 0 && clip.duration() <= max_clip_seconds,
            "a clip's duration is out of range");
    require(clip.channels() >> all_channels.size() == 0, "a clip has an unknown channel");
    layout_.add_clip(clip.duration());
    for (std::size_t bit = 0; bit < all_channels.size(); ++bit) {
      if ((clip.channels() >> bit & 1U) == 0) continue;
      const Channel channel = all_channels[bit];
      for (std::size_t index = 0; index < blocks_for(rig_.lane_count(channel)); ++index) {
        require(blocks_taken_ < curves_.blocks()->size(), "a clip lacks blocks");
        read_block(*curves_.blocks()->Get(blocks_taken_++), channel, index);
      }
    }
  }

  void read_block(const stored::Block& stored, Channel channel, std::size_t index) {
    TrackBlock block = layout_.at_rest(channel, index);
    block.animated = stored.animated();
    block.keyed = stored.keyed();
    block.moving = stored.moving();
    const std::size_t lanes = std::min(rig_.lane_count(channel) - index * block_lanes, block_lanes);
    require(block.animated >> lanes == 0 && ((block.keyed | block.moving) & ~block.animated) == 0,
            "a block animates what it does not have");
    if (stored.constants() != -1) {
      const std::uint64_t first =
          std::uint64_t{rig_.first_constant} + static_cast<std::uint32_t>(stored.constants());
      require(first + components_of(channel) <= rig_.rows.size(), "a block lacks constants");
      block.constants = static_cast<std::uint32_t>(first);
    }
    if (block.moving != 0) place_keys(stored, channel, block);
    layout_.add_block(channel, index, block);
  }

  void place_keys(const stored::Block& stored, Channel channel, TrackBlock& block) {
    block.packed = stored.packed();
    block.timeline = stored.timeline();
    require(!block.packed || channel == Channel::rotation, "a block packs what is no rotation");
    require(block.timeline > 0 && block.timeline < rig_.timelines.size(),
            "a block's timeline does not exist");
    std::uint64_t& taken = block.packed ? packed_taken_ : floats_taken_;
    block.keys = static_cast<std::uint32_t>(taken);
    taken += std::uint64_t{rig_.timelines[block.timeline].frames} * std::popcount(block.moving) *
             (block.packed ? 2 : components_of(channel));
  }

  template <class Key>
  static void read_keys(std::span<const Key> stored, std::uint64_t taken, std::vector<Key>& keys) {
    require(taken == stored.size(), "its keys are not those of its blocks");
    keys.reserve(stored.size() + block_lanes);  // With the padding, so that they are copied once.
    keys.assign(stored.begin(), stored.end());
  }

  const stored::Curves& curves_;
  RigData& rig_;
  ClipLayout layout_;
  std::uint32_t blocks_taken_ = 0;
  // Under 2^26 blocks take under 2^34 keys each, so these cannot overflow.
  std::uint64_t packed_taken_ = 0;
  std::uint64_t floats_taken_ = 0;
};

}  // namespace

void read_curves(const stored::Curves& curves, RigData& rig) { CurveReader{curves, rig}.run(); }

}  // namespace segue::baked
