#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <segue/graph/mix.hpp>

#include "rig_data.hpp"

namespace segue {

/// A play as the kernels sample it.
struct Moment {
  std::uint32_t clip;
  float time;
  float weight;
  bool measures_velocity;
  /// Seconds to go on from `time`, along the line that the clip follows on that side of it. So a
  /// nudge never crosses a key or a step.
  float nudge;
};

/// A layer's plays, or those on one side of a cut.
class PlayList {
 public:
  explicit PlayList(std::span<const Play> plays) : plays_{plays} {}
  explicit PlayList(std::span<const CutPlay> plays) : cut_plays_{plays} {}

  /// These plays of a cut, with each loop that stands at its seam put on the end that it moves
  /// along in `direction`.
  [[nodiscard]] PlayList facing(float direction) const {
    PlayList list = *this;
    list.direction_ = direction;
    return list;
  }

  /// These plays of a cut, `seconds` later.
  [[nodiscard]] PlayList nudged(float seconds) const {
    PlayList list = facing(seconds);
    list.seconds_ = seconds;
    return list;
  }

  [[nodiscard]] std::size_t size() const { return plays_.size() + cut_plays_.size(); }

  [[nodiscard]] Moment at(std::size_t index, const RigData& rig) const {
    if (cut_plays_.empty()) {
      const Play& play = plays_[index];
      return {play.curves, play.time, play.weight};
    }
    const auto& [play, time_rate, weight_rate] = cut_plays_[index];
    const float duration = rig.clips[play.curves].duration;
    float time = play.time;
    if (play.loops && direction_ * time_rate < 0 && time <= 0) time = duration;
    if (play.loops && direction_ * time_rate > 0 && time >= duration) time = 0;
    return {play.curves, time, play.weight + seconds_ * weight_rate, true, seconds_ * time_rate};
  }

  /// Whether `facing` moved any of them.
  [[nodiscard]] bool crosses_seam(const RigData& rig) const {
    for (std::size_t i = 0; i < cut_plays_.size(); ++i) {
      if (at(i, rig).time != cut_plays_[i].play.time) return true;
    }
    return false;
  }

 private:
  std::span<const Play> plays_;
  std::span<const CutPlay> cut_plays_;
  float direction_ = 0;
  float seconds_ = 0;
};

}  // namespace segue
