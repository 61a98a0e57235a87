#include "pose.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mannequin {
namespace {

Foot step(const Foot& from, const Foot& to, float u) {
  Foot foot{glm::mix(from.at, to.at, u), glm::mix(from.pitch, to.pitch, u),
            glm::mix(from.yaw, to.yaw, u)};
  foot.at.y += std::min(0.07F, 0.4F * glm::distance(from.at, to.at)) * swing(u / 2);
  return foot;
}

Hand reach(const Hand& from, const Hand& to, glm::vec3 shoulder, float u) {
  const glm::vec3 start = from.at - shoulder;
  const glm::vec3 end = to.at - shoulder;
  const glm::vec3 direction = glm::normalize(glm::mix(start, end, u));
  return {shoulder + direction * glm::mix(glm::length(start), glm::length(end), u),
          glm::mix(from.elbow, to.elbow, u)};
}

Pose between(const Pose& from, const Pose& to, float u) {
  Pose pose = from;
  for (const auto field : {&Pose::travel, &Pose::shift, &Pose::pelvis, &Pose::torso, &Pose::gaze}) {
    pose.*field = glm::mix(from.*field, to.*field, u);
  }
  for (const auto field : {&Pose::heading, &Pose::seat, &Pose::smile, &Pose::blink}) {
    pose.*field = glm::mix(from.*field, to.*field, u);
  }
  for (const Side& side : sides) {
    const glm::vec3 shoulder = rest_position(side.upper_arm);
    pose.foot(side) = step(pose.foot(side), to.feet[side.index], u);
    pose.hand(side) = reach(pose.hand(side), to.hands[side.index], shoulder, u);
  }
  pose.grip = glm::slerp(from.grip, to.grip, u);
  return pose;
}

}  // namespace

glm::quat rotation(Angles angles) {
  const glm::vec3 radians = glm::radians(angles);
  return glm::angleAxis(radians.y, glm::vec3{0, 1, 0}) *
         glm::angleAxis(radians.x, glm::vec3{1, 0, 0}) *
         glm::angleAxis(radians.z, glm::vec3{0, 0, 1});
}

Pose tween(float phase, const std::vector<Key>& keys) {
  const auto next = std::ranges::upper_bound(keys, phase, {}, &Key::phase);
  if (next == keys.begin()) return next->pose;
  const Key& last = *(next - 1);
  if (next == keys.end()) return last.pose;
  return between(last.pose, next->pose, glm::smoothstep(last.phase, next->phase, phase));
}

float swing(float cycles) { return std::sin(2 * std::numbers::pi_v<float> * cycles); }

float pulse(float phase, float from, float to) {
  const float arch = swing(std::clamp((phase - from) / (to - from), 0.0F, 1.0F) / 2);
  return arch * arch;
}

Pose breathing(Pose pose, float phase) {
  const float breath = pulse(phase, 0, 1);
  pose.shift.y -= 0.006F * breath;
  pose.torso.x -= 2 * breath;
  pose.gaze.x += 1.5F * breath;
  pose.blink = std::max(pose.blink, pulse(phase, 0.56, 0.64));
  return pose;
}

}  // namespace mannequin
