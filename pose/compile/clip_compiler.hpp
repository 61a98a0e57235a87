#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <unordered_map>

#include "compile/clip_layout.hpp"
#include "compile/tolerance.hpp"
#include "rig_data.hpp"

namespace segue {

/// Adds clips to a rig that has its joints, morphs and rest pose.
class ClipCompiler {
 public:
  /// The rig's clips may grow to about `byte_limit`.
  ClipCompiler(RigData& rig, std::size_t byte_limit);

  /// False if the clip would take the rig past its limit.
  [[nodiscard]] bool add(const RawClip& clip);

  /// Call once, after the last clip.
  void finish() { layout_.finish(); }

 private:
  /// For each lane of a block, its curve or null.
  using BlockCurves = std::span<const RawCurve* const>;

  [[nodiscard]] bool compile(TrackBlock& block, Channel channel, BlockCurves curves,
                             const Tolerance& tolerance);
  void add_keys(TrackBlock& block, Channel channel, std::span<const RawCurve* const> moving,
                std::span<const float> times);
  std::uint32_t share_rows(std::span<const Row> rows);
  std::uint32_t share_timeline(std::span<const float> times);

  RigData& rig_;
  ClipLayout layout_;
  std::size_t byte_limit_;
  std::unordered_map<std::string, std::uint32_t> known_rows_;       ///< By their bytes.
  std::unordered_map<std::string, std::uint32_t> known_timelines_;  ///< By their bytes.
};

}  // namespace segue
