#pragma once

#include <array>

#include "pose.hpp"

namespace mannequin {

struct Transform {
  glm::vec3 position;
  glm::quat rotation;

  /// Brings a point from the scene into this frame.
  [[nodiscard]] glm::vec3 to_local(glm::vec3 point) const {
    return glm::conjugate(rotation) * (point - position);
  }
};

/// Where every joint is in the scene, with the limbs bent to reach the pose's feet and hands.
[[nodiscard]] std::array<Transform, joint_count> solve(const Pose& pose);

/// The `Hand::at` that puts a palm on a point of the scene.
[[nodiscard]] glm::vec3 palm_on(const Pose& pose, glm::vec3 point);

}  // namespace mannequin
