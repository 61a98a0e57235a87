#pragma once

#include "pose.hpp"

namespace mannequin {

/// A way of getting about. Distances are in metres.
struct Gait {
  float contact;  ///< The share of a cycle that each foot spends on the ground.
  float lift;     ///< Of a swinging foot.
  float crouch;   ///< How far the hips drop, on average.
  float bounce;   ///< Their rise and fall. Positive is highest over the planted foot.
  float lean;     ///< Degrees into the direction of travel.
  float pump;     ///< 0 swings hanging arms; 1 pumps bent ones.
};

inline constexpr Gait walking{
    .contact = 0.6, .lift = 0.06, .crouch = 0.033, .bounce = 0.022, .lean = 3, .pump = 0};
inline constexpr Gait running{
    .contact = 1.0 / 3, .lift = 0.24, .crouch = 0.075, .bounce = -0.03, .lean = 13, .pump = 1};

/// One cycle, in which the root travels by `stride` and planted feet stay where they are. The left
/// foot lands at phase 0 and the right at 0.5, so that all cycles blend in step.
[[nodiscard]] Pose stride_pose(const Gait& gait, glm::vec3 stride, float phase);

/// The same pose on a treadmill, for a game that moves the character itself.
[[nodiscard]] Pose in_place(Pose pose);

}  // namespace mannequin
