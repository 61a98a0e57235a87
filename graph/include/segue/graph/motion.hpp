#pragma once

#include <cstddef>
#include <string>

#include <segue/graph/mix.hpp>

namespace segue {

inline constexpr std::size_t max_motions = 256;

/// A clip to play over everything that the graphs play, on a layer of its own.
struct Motion {
  ClipId clip{};
  std::string name;  ///< The game's own, for `Character::find_motion`.
  bool loop = false;
  double priority = 0;      ///< The highest lies on top; among equals, the latest.
  double fade = 0.2;        ///< Seconds, in and out, for joints.
  double morph_fade = 0.2;  ///< The same, for morphs.
  /// Pins the root and makes its travel the character's, as a state's `rootMotion` does. The clip
  /// must be among `LoadOptions::root_motion_clips`.
  bool root_motion = false;
  LayerStyle style;
};

/// A gradual change of a motion's speed.
struct Acceleration {
  double speed = 1;
  double seconds = 0;  ///< To reach it.
  double from = -1;    ///< The clip time at which to begin; negative for now.
};

}  // namespace segue
