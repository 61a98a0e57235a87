#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pose.hpp"

namespace mannequin {

struct Clip {
  std::string name;
  float seconds;
  std::function<Pose(float phase)> pose;
  bool upper_body = false;  ///< Moves `spine` and all above it, and nothing else.
};

[[nodiscard]] std::vector<Clip> visitor_clips();
[[nodiscard]] std::vector<Clip> hero_clips();

}  // namespace mannequin
