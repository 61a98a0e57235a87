#include "solver.hpp"

#include <algorithm>
#include <cmath>

namespace mannequin {
namespace {

using Joints = std::array<Transform, joint_count>;

const glm::vec3 forward{0, 0, 1};

void place(Joints& joints, Joint joint, glm::quat scene_rotation) {
  const Transform& parent = joints[skeleton[joint].parent];
  joints[joint] = {parent.position + parent.rotation * rest_offset(joint), scene_rotation};
}

void bend(Joints& joints, Joint joint, Angles angles) {
  place(joints, joint, joints[skeleton[joint].parent].rotation * rotation(angles));
}

/// Turns a bone that hangs down at rest along `direction`, with its X axis on `hinge`.
glm::quat bone_rotation(glm::vec3 direction, glm::vec3 hinge) {
  const glm::vec3 up = -glm::normalize(direction);
  return glm::quat_cast(glm::mat3{hinge, up, glm::cross(hinge, up)});
}

struct Limb {
  Joint upper, lower;
  float lower_length;
  float bulge;  ///< The sign of Z toward which its middle moves from rest: knees +1, elbows -1.
};

/// Two-bone IK: puts the limb's end on `target`, or as near as it gets, its middle toward `pole`.
void reach(Joints& joints, const Limb& limb, glm::vec3 target, glm::vec3 pole) {
  bend(joints, limb.upper, Angles{0});
  const glm::vec3 span = target - joints[limb.upper].position;
  const glm::vec3 along = glm::normalize(span);
  const glm::vec3 aside = glm::normalize(pole - along * glm::dot(pole, along));

  const float a = glm::length(rest_offset(limb.lower));
  const float b = limb.lower_length;
  const float distance = std::clamp(glm::length(span), 0.2F * (a + b), 0.999F * (a + b));
  const float foot_of_height = (a * a - b * b + distance * distance) / (2 * distance);
  const glm::vec3 middle =
      along * foot_of_height + aside * std::sqrt(a * a - foot_of_height * foot_of_height);

  const glm::vec3 hinge = limb.bulge * glm::cross(aside, along);
  place(joints, limb.upper, bone_rotation(middle, hinge));
  place(joints, limb.lower, bone_rotation(along * distance - middle, hinge));
}

void solve_leg(Joints& joints, const Side& side, const Foot& foot) {
  const glm::quat flat = rotation({0, foot.yaw, 0});
  const glm::quat rolled = rotation({foot.pitch, foot.yaw, 0});
  const glm::vec3 pivot = forward * (foot.pitch > 0 ? 0.13F : -0.045F);  // The toes or the heel.
  const glm::vec3 sole_to_ankle{0, rest_position(side.foot).y, 0};
  const glm::vec3 ankle = foot.at + flat * pivot + rolled * (sole_to_ankle - pivot);

  const Limb leg{side.thigh, side.shin, glm::length(rest_offset(side.foot)), 1};
  reach(joints, leg, ankle, flat * forward + joints[hips].rotation * forward);
  place(joints, side.foot, rolled);
}

void solve_arm(Joints& joints, const Side& side, const Hand& hand) {
  const Transform carrier = joints[chest];
  const glm::vec3 palm = carrier.position + carrier.rotation * (hand.at - rest_position(chest));
  const Limb arm{side.upper_arm, side.forearm, glm::length(rest_offset(side.hand) + wrist_to_palm),
                 -1};
  reach(joints, arm, palm, carrier.rotation * hand.elbow);
  bend(joints, side.hand, Angles{0});
}

}  // namespace

Joints solve(const Pose& pose) {
  Joints joints;
  joints[root] = {pose.travel, rotation({0, pose.heading, 0})};
  bend(joints, hips, pose.pelvis);
  joints[hips].position += joints[root].rotation * pose.shift;
  for (const Joint joint : {spine, chest}) bend(joints, joint, pose.torso / 2.0F);
  for (const Joint joint : {neck, head}) bend(joints, joint, pose.gaze / 2.0F);
  for (const Side& side : sides) {
    solve_leg(joints, side, pose.feet[side.index]);
    solve_arm(joints, side, pose.hands[side.index]);
  }
  return joints;
}

glm::vec3 palm_on(const Pose& pose, glm::vec3 point) {
  return rest_position(chest) + solve(pose)[chest].to_local(point);
}

}  // namespace mannequin
