#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "skeleton.hpp"

namespace mannequin {

/// Degrees: pitch (forward and down), yaw (to the left) and roll (to the right).
using Angles = glm::vec3;

struct Foot {
  glm::vec3 at;     ///< The sole under the ankle, in the scene: it stays put as the root travels.
  float pitch = 0;  ///< Degrees. Positive rolls onto the toes, negative onto the heel.
  float yaw = 0;
};

struct Hand {
  glm::vec3 at;  ///< The palm. It is carried by the chest, so give it as if the chest were at rest.
  glm::vec3 elbow;  ///< Which way the elbow points, likewise.
};

/// What an animator sets. `solve` turns it into joint rotations.
struct Pose {
  glm::vec3 travel{0};            ///< Of the root.
  float heading = 0;              ///< Of the root, in degrees to the left.
  glm::vec3 shift{0, -0.006, 0};  ///< Of the hips, from rest.
  Angles pelvis{0};
  Angles torso{0};
  Angles gaze{0};
  std::array<Foot, 2> feet{{{{0.11, 0, 0}, 0, 7}, {{-0.11, 0, 0}, 0, -7}}};
  std::array<Hand, 2> hands{
      {{{0.27, 0.78, 0.05}, {0.4, -0.4, -1}}, {{-0.27, 0.78, 0.05}, {-0.4, -0.4, -1}}}};
  std::string_view held;       ///< The prop in the right hand, if any.
  glm::quat grip{1, 0, 0, 0};  ///< How it is turned, relative to the chest.
  float seat = 0;              ///< The seat's scale.
  float smile = 0;
  float blink = 0;

  Foot& foot(const Side& side) { return feet[side.index]; }
  Hand& hand(const Side& side) { return hands[side.index]; }

  /// Sets the left hand, and the right one to its mirror image.
  void set_hands(const Hand& on_left) {
    const glm::vec3 mirror{-1, 1, 1};
    hands = {on_left, Hand{on_left.at * mirror, on_left.elbow * mirror}};
  }
};

struct Key {
  float phase;
  Pose pose;
};

[[nodiscard]] glm::quat rotation(Angles angles);

/// Eases from key to key, and holds beyond the ends. Hands move in arcs, and a foot that changes
/// place is lifted on the way.
[[nodiscard]] Pose tween(float phase, const std::vector<Key>& keys);

/// A sine with one period for each unit of `cycles`.
[[nodiscard]] float swing(float cycles);

/// Rises smoothly from 0 at `from` to 1 halfway, and is 0 again from `to` on.
[[nodiscard]] float pulse(float phase, float from, float to);

/// Adds one breath and one blink for each unit of `phase`, and nothing at its ends.
[[nodiscard]] Pose breathing(Pose pose, float phase);

}  // namespace mannequin
