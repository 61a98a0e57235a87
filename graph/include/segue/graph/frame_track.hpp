#pragma once

#include <vector>

namespace segue {

/// Which numbered frame of a sprite sheet, vector animation or vertex model a clip shows when.
/// Empty for a skeletal clip.
struct FrameTrack {
  std::vector<double> times;   ///< Seconds, ascending.
  std::vector<double> frames;  ///< One for each of `times`.
  bool stepped = false;        ///< Holds each frame until the next, rather than moving toward it.
};

}  // namespace segue
