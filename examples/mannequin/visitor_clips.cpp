#include "clip.hpp"
#include "gait.hpp"
#include "solver.hpp"

namespace mannequin {
namespace {

Pose idle(float phase) {
  Pose pose;
  pose.shift.x = 0.02F * swing(phase);
  pose.pelvis.z = 2 * swing(phase);
  pose.torso.z = -3 * swing(phase);
  return breathing(pose, phase);
}

/// Shades the eyes and scans the distance.
Pose idle_look(float phase) {
  const auto looking = [](float yaw) {
    Pose pose;
    pose.pelvis.y = 0.25F * yaw;
    pose.torso = {6, 0.75F * yaw, 0};
    pose.gaze.x = -8;
    pose.hand(right) = {{-0.1, 1.63, 0.2}, {-1, -0.2, 0.2}};
    pose.hand(left) = {{0.21, 0.97, 0.03}, {1, 0, -0.4}};
    return pose;
  };
  return breathing(tween(phase, {{0, {}},
                                 {0.26, looking(40)},
                                 {0.38, looking(46)},
                                 {0.62, looking(-40)},
                                 {0.74, looking(-46)},
                                 {1, {}}}),
                   phase);
}

Pose idle_stretch(float phase) {
  const auto arms = [](glm::vec3 palm, Angles torso) {
    Pose pose;
    pose.torso = torso;
    pose.gaze.x = torso.x;
    pose.shift.x = 0.003F * torso.z;
    pose.blink = 1;
    pose.smile = 0.6;
    pose.set_hands({palm, {1, -0.6, -0.2}});
    return pose;
  };
  const glm::vec3 overhead{0.36, 1.78, 0.06};
  return tween(phase, {{0, {}},
                       {0.17, arms({0.3, 1.3, 0.2}, {2, 0, 0})},
                       {0.34, arms(overhead, {-12, 0, 0})},
                       {0.5, arms(overhead, {-8, 0, 16})},
                       {0.68, arms(overhead, {-8, 0, -16})},
                       {0.84, arms({0.66, 1.25, 0.14}, {-4, 0, 0})},
                       {1, {}}});
}

/// `bank` is 1 round a bend to the left and -1 round one to the right.
Pose walk(float phase, float bank) {
  Pose pose = in_place(stride_pose(walking, {0, 0, 1.2}, phase));
  pose.shift += glm::vec3{0.07F * bank, -0.012F * bank * bank, 0};
  pose.pelvis += Angles{0, 6, -5} * bank;
  pose.torso += Angles{0, 10, -8} * bank;
  pose.gaze += Angles{0, 20, 4} * bank;
  for (Foot& foot : pose.feet) foot.yaw += 8 * bank;
  pose.smile = 0.3;
  return pose;
}

Pose hands_on_thighs(Pose pose, float height, float z) {
  for (const Side& side : sides) pose.hand(side).at = palm_on(pose, {side.x * 0.15F, height, z});
  return pose;
}

Pose seated() {
  Pose pose;
  pose.shift = {0, -0.345, -0.35};
  pose.torso.x = 4;
  pose.gaze.x = -4;
  pose.seat = 1;
  pose.smile = 0.5;
  return hands_on_thighs(pose, 0.6, -0.1);
}

Pose sit_down(float phase) {
  Pose crouched = seated();
  crouched.shift = {0, -0.22, -0.24};
  crouched.pelvis.x = 20;
  crouched.torso.x = 24;
  crouched.gaze.x = -22;
  Pose pose = tween(phase, {{0, {}}, {0.55, hands_on_thighs(crouched, 0.62, 0.04)}, {1, seated()}});
  // The hips sink in one movement, while the back bends and straightens.
  pose.shift = tween(phase, {{0, {}}, {0.85, seated()}}).shift;
  pose.seat = glm::smoothstep(0.0F, 0.3F, phase);
  return pose;
}

Pose sitting(float phase) {
  Pose pose = seated();
  pose.gaze.y = 30 * swing(phase);
  pose.torso.y = 5 * swing(phase);
  pose.foot(right).pitch = -18 * pulse(glm::fract(4 * phase), 0, 1);
  return breathing(pose, phase);
}

Pose wave(float phase) {
  Pose raised;
  raised.shift.x = 0.025;
  raised.torso.z = -6;
  raised.gaze.z = 9;
  raised.smile = 1;
  raised.hand(right) = {{-0.47F + 0.11F * swing(4 * phase), 1.6F + 0.02F * swing(4 * phase), 0.12},
                        {-0.6, -1, -0.1}};
  return tween(phase, {{0, {}}, {0.22, raised}, {0.76, raised}, {1, {}}});
}

Pose sweep(float phase) {
  const float stroke = swing(phase);
  Pose pose;
  pose.shift = {0.03F * stroke, -0.04, -0.04};
  pose.pelvis = {9, 4 * stroke, 0};
  pose.torso = {12, 10 + 6 * stroke, 0};
  pose.gaze = {-4, 10 * stroke - 18, 0};
  pose.feet = {{{{0.17, 0, 0.02}, 0, 12}, {{-0.17, 0, -0.02}, 0, -12}}};

  // The bristles drag to the left and are lifted on the way back.
  const glm::vec3 tips{-0.24F + 0.28F * stroke,
                       0.06F - 0.02F * stroke + 0.05F * pulse(phase, 0.25, 0.75), 0.58};
  const glm::vec3 handle = glm::normalize(glm::vec3{0.1, 1.1, 0.32} - tips);
  pose.hand(right).at = palm_on(pose, tips + 0.96F * handle);
  pose.hand(left) = {palm_on(pose, tips + 1.2F * handle), {1, -0.5, -0.3}};
  pose.held = "broom";
  pose.grip = glm::conjugate(solve(pose)[chest].rotation) * glm::quat{glm::vec3{0, 1, 0}, handle};
  return pose;
}

Pose photo(float phase) {
  const auto holding = [](glm::vec3 palm, Angles torso, float nod) {
    Pose pose;
    pose.held = "camera";
    pose.torso = torso;
    pose.pelvis.y = 0.3F * torso.y;
    pose.gaze.x = nod;
    pose.smile = 0.7;
    pose.set_hands({palm, {0.7, -1, 0}});
    return pose;
  };
  const glm::vec3 at_eye{0.12, 1.55, 0.235};
  const Pose checking = holding({0.12, 1.2, 0.3}, {4, 0, 0}, 24);
  const Pose first = holding(at_eye, {6, 18, 0}, 0);
  const Pose second = holding(at_eye, {-9, -18, 0}, 0);
  Pose pose = tween(phase, {{0.04, checking},
                            {0.2, first},
                            {0.4, first},
                            {0.56, second},
                            {0.78, second},
                            {0.96, checking}});
  pose.blink = pulse(phase, 0.26, 0.34) + pulse(phase, 0.66, 0.74);
  return pose;
}

Pose eat(float phase) {
  Pose admiring;
  admiring.held = "ice_cream";
  admiring.hand(right) = {{-0.2, 1.15, 0.32}, {-0.5, -1, -0.3}};
  admiring.hand(left) = {{0.21, 0.97, 0.03}, {1, 0, -0.4}};
  admiring.gaze = {10, -14, 0};
  admiring.smile = 1;

  Pose licking = admiring;
  licking.hand(right).at = {-0.04, 1.27F + 0.02F * swing(5 * phase), 0.29};
  licking.grip = rotation({-16, 0, -8});
  licking.gaze = {8 - 5 * swing(5 * phase), -4, 0};
  licking.blink = 0.85;
  licking.smile = 0.4;
  return breathing(
      tween(phase, {{0.08, admiring}, {0.28, licking}, {0.72, licking}, {0.92, admiring}}), phase);
}

}  // namespace

std::vector<Clip> visitor_clips() {
  return {
      {"Idle", 3, idle},
      {"IdleLook", 4, idle_look},
      {"IdleStretch", 4, idle_stretch},
      {"Walk", 1, [](float phase) { return walk(phase, 0); }},
      {"WalkLeft", 1, [](float phase) { return walk(phase, 1); }},
      {"WalkRight", 1, [](float phase) { return walk(phase, -1); }},
      {"SitDown", 1.2, sit_down},
      {"Sitting", 4, sitting},
      {"StandUp", 1, [](float phase) { return sit_down(1 - phase); }},
      {"Wave", 2, wave},
      {"Sweep", 1.2, sweep},
      {"Photo", 4, photo},
      {"Eat", 3, eat},
  };
}

}  // namespace mannequin
