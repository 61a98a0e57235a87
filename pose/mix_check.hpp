#pragma once

#include <algorithm>
#include <cmath>

#include <segue/pose/pose.hpp>

#include "rig_data.hpp"

namespace segue {

/// Looks through a mix for what the kernels could not survive, and for how much of the rig it
/// moves.
class MixCheck {
 public:
  MixCheck(const RigData& rig, const Mix& mix) : rig_{rig} {
    for (const Layer& layer : mix.layers) check(layer);
  }

  PoseStatus status = PoseStatus::ok;
  ByChannel<std::uint32_t> active_lanes;  ///< No play leaves the rest pose beyond them.

 private:
  /// A sum is finite only if all of its terms are.
  void need_finite(float sum) {
    if (!std::isfinite(sum)) status = PoseStatus::bad_number;
  }

  void check(const Layer& layer) {
    need_finite(layer.weight + layer.morph_weight);
    for (const Play& play : layer.plays) check(play);
    for (const Cut& cut : layer.cuts) check(cut);
    if (layer.style != nullptr) check(*layer.style);
  }

  void check(const Play& play) {
    need_finite(play.time + play.weight);
    if (play.curves >= rig_.clips.size()) {
      status = PoseStatus::unknown_clip;
      return;
    }
    const CompiledClip& clip = rig_.clips[play.curves];
    for (const Channel channel : all_channels) {
      active_lanes[channel] = std::max(active_lanes[channel], clip.active_lanes[channel]);
    }
  }

  void check(const Cut& cut) {
    need_finite(cut.offset_gain + cut.velocity_gain);
    for (const auto side : {cut.before, cut.after}) {
      for (const CutPlay& play : side) {
        need_finite(play.time_rate + play.weight_rate);
        check(play.play);
      }
    }
  }

  void check(const LayerStyle& style) {
    need_finite(style.rate);
    const auto is_short = [](const auto& list, const auto& parts) {
      return !list.empty() && list.size() < parts.size();
    };
    if (is_short(style.mask, rig_.joints) || is_short(style.joint_modes, rig_.joints) ||
        is_short(style.morph_modes, rig_.morphs)) {
      status = PoseStatus::short_span;
    }
  }

  const RigData& rig_;
};

}  // namespace segue
