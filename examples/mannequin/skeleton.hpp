#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <glm/vec3.hpp>

// Metres, Y up. The figure faces +Z, so its left is +X. At rest it stands with straight limbs
// hanging down, and no joint is rotated.
namespace mannequin {

/// Indices into `skeleton`. Parents come first, and the upper body starts at `spine`.
enum Joint : std::uint8_t {
  root,
  hips,
  thigh_l,
  shin_l,
  foot_l,
  thigh_r,
  shin_r,
  foot_r,
  spine,
  chest,
  neck,
  head,
  upper_arm_l,
  forearm_l,
  hand_l,
  upper_arm_r,
  forearm_r,
  hand_r,
  joint_count
};

struct RestJoint {
  std::string_view name;
  Joint parent;  ///< The root names itself.
  glm::vec3 at;  ///< In the scene, not in the parent.
};

inline const std::array<RestJoint, joint_count> skeleton{{
    {"root", root, {0, 0, 0}},
    {"hips", root, {0, 0.88, 0}},
    {"thigh_l", hips, {0.085, 0.84, 0}},
    {"shin_l", thigh_l, {0.085, 0.46, 0}},
    {"foot_l", shin_l, {0.085, 0.08, 0}},
    {"thigh_r", hips, {-0.085, 0.84, 0}},
    {"shin_r", thigh_r, {-0.085, 0.46, 0}},
    {"foot_r", shin_r, {-0.085, 0.08, 0}},
    {"spine", hips, {0, 0.98, 0}},
    {"chest", spine, {0, 1.13, 0}},
    {"neck", chest, {0, 1.37, 0}},
    {"head", neck, {0, 1.43, 0}},
    {"upper_arm_l", chest, {0.195, 1.29, 0}},
    {"forearm_l", upper_arm_l, {0.195, 1.04, 0}},
    {"hand_l", forearm_l, {0.195, 0.81, 0}},
    {"upper_arm_r", chest, {-0.195, 1.29, 0}},
    {"forearm_r", upper_arm_r, {-0.195, 1.04, 0}},
    {"hand_r", forearm_r, {-0.195, 0.81, 0}},
}};

/// From a wrist to the middle of its palm, where things are held.
inline const glm::vec3 wrist_to_palm{0, -0.05, 0};

/// One half of the body.
struct Side {
  std::size_t index;  ///< Into a pose's `feet` and `hands`.
  float x;            ///< The sign of X on this side.
  Joint thigh, shin, foot, upper_arm, forearm, hand;
};

inline constexpr Side left{0, 1, thigh_l, shin_l, foot_l, upper_arm_l, forearm_l, hand_l};
inline constexpr Side right{1, -1, thigh_r, shin_r, foot_r, upper_arm_r, forearm_r, hand_r};
inline constexpr std::array sides{left, right};

[[nodiscard]] inline glm::vec3 rest_position(Joint joint) { return skeleton[joint].at; }

[[nodiscard]] inline glm::vec3 rest_offset(Joint joint) {
  return rest_position(joint) - rest_position(skeleton[joint].parent);
}

}  // namespace mannequin
