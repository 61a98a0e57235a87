#pragma once

#include <array>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

namespace segue::importing {

/// The axes (0 is x) in the order that their turns are applied, each about the parent's axis.
using EulerOrder = std::array<int, 3>;

[[nodiscard]] inline glm::dquat turn_about(int axis, double radians) {
  glm::dvec3 vector{0};
  vector[axis] = std::sin(radians / 2);
  return {std::cos(radians / 2), vector};
}

[[nodiscard]] inline glm::dquat from_euler(const glm::dvec3& radians, EulerOrder order) {
  glm::dquat rotation{1, 0, 0, 0};
  for (const int axis : order) {
    if (radians[axis] != 0) rotation = turn_about(axis, radians[axis]) * rotation;
  }
  return rotation;
}

/// The middle turn comes back within a quarter of a circle.
[[nodiscard]] inline glm::dvec3 to_euler(const glm::dquat& rotation, EulerOrder order) {
  const auto [i, j, k] = order;
  const double sign = (i + 1) % 3 == j ? 1 : -1;
  const glm::dmat3 m = glm::mat3_cast(rotation);
  glm::dvec3 radians;
  radians[i] = std::atan2(sign * m[j][k], m[k][k]);
  radians[j] = std::atan2(-sign * m[i][k], std::hypot(m[i][i], m[i][j]));
  // Taking the last turn from what the first leaves keeps the three right at gimbal lock.
  const glm::dvec3 left = m[j] * std::cos(radians[i]) - sign * m[k] * std::sin(radians[i]);
  radians[k] = std::atan2(-sign * left[i], left[j]);
  return radians;
}

/// `share` of `rotation`, along the short arc.
[[nodiscard]] inline glm::dquat share_of(const glm::dquat& rotation, double share) {
  return glm::normalize(glm::slerp(glm::dquat{1, 0, 0, 0}, rotation, share));
}

[[nodiscard]] inline glm::dvec4 to_xyzw(const glm::dquat& q) { return {q.x, q.y, q.z, q.w}; }

}  // namespace segue::importing
