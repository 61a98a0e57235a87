#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "rig_data.hpp"

namespace segue {

/// Puts clips, compiled now or earlier, into the arrays of a rig that has none yet, and works out
/// all that the kernels read besides keys, constants and masks.
class ClipLayout {
 public:
  explicit ClipLayout(RigData& rig);

  /// Adds a clip with no curves.
  void add_clip(float duration);
  /// A block with no curves.
  [[nodiscard]] TrackBlock at_rest(Channel channel, std::size_t index) const;
  /// Gives the latest clip a block. A channel takes all of its blocks, in order, or none.
  void add_block(Channel channel, std::size_t index, TrackBlock block);
  /// `times` are at least two, and strictly ascending.
  std::uint32_t add_timeline(std::span<const float> times);

  /// Call once, after the last clip.
  void finish();

 private:
  [[nodiscard]] unsigned lanes_off_rest(const TrackBlock& block, const TrackBlock& rest,
                                        Channel channel) const;

  RigData& rig_;
  CompiledClip at_rest_;  ///< A clip with no curves.
};

/// The index that the next item will have.
template <class T>
[[nodiscard]] std::uint32_t next_index(const std::vector<T>& items) {
  return static_cast<std::uint32_t>(items.size());
}

/// The memory that a rig's clips take.
[[nodiscard]] std::size_t clip_bytes(const RigData& rig);

}  // namespace segue
