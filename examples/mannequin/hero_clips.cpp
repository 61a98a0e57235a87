#include "clip.hpp"
#include "gait.hpp"

namespace mannequin {
namespace {

/// The stance that every move starts from and returns to, `advance` metres further on.
Pose ready(float advance = 0) {
  Pose pose;
  pose.travel.z = advance;
  pose.shift.y = -0.04;
  pose.torso.x = 4;
  pose.gaze.x = -4;
  pose.feet = {{{{0.15, 0, advance + 0.08F}, 0, 8}, {{-0.15, 0, advance - 0.08F}, 0, -16}}};
  pose.hand(left).at = {0.29, 0.86, 0.1};
  pose.hand(right).at = {-0.3, 0.92, 0.18};
  pose.held = "sword";
  pose.grip = rotation({-30, -8, 0});
  return pose;
}

Pose arms_out(Pose pose, glm::vec3 palm) {
  pose.set_hands({palm, {0.4, -0.6, -1}});
  pose.grip = rotation({-30, -40, 0});
  return pose;
}

Pose crouched(float depth) {
  Pose pose = ready();
  pose.shift = {0, -depth, -0.35F * depth};
  pose.pelvis.x = 50 * depth;
  pose.torso.x = 70 * depth;
  pose.gaze.x = -70 * depth;
  return arms_out(pose, {0.4, 0.92, 0.18});
}

Clip locomotion(const char* name, float seconds, const Gait& gait, glm::vec3 velocity) {
  return {name, seconds, [=](float phase) {
            Pose pose = stride_pose(gait, velocity * seconds, phase);
            pose.held = "sword";
            pose.grip = rotation({-15 - 30 * gait.pump - 60 * pose.hand(right).at.z, -12, 0});
            return pose;
          }};
}

/// A quarter turn toward `side` in two steps, that side's foot first.
Pose turn(float phase, const Side& side) {
  const float degrees = 90 * side.x;
  Pose done = ready();
  for (Foot& foot : done.feet) foot = {rotation({0, degrees, 0}) * foot.at, 0, foot.yaw + degrees};
  Pose halfway = ready();
  halfway.foot(side) = done.foot(side);

  Pose pose = tween(phase, {{0.1, ready()}, {0.5, halfway}, {0.9, done}});
  pose.heading = degrees * glm::smoothstep(0.2F, 0.8F, phase);
  pose.torso.y = 0.2F * degrees * pulse(phase, 0, 0.8);
  pose.gaze.y = 0.35F * degrees * pulse(phase, 0, 0.7);
  return pose;
}

/// In the air. The game lifts the character; the pose only tucks its legs.
Pose fall(float phase) {
  Pose pose = arms_out(ready(), {0.6, 1.45, 0.1});
  pose.shift.y = 0.12;
  pose.gaze.x = 14;
  for (const Side& side : sides) {
    const float paddle = side.x * swing(phase);
    pose.foot(side) = {
        {side.x * 0.16F, 0.24F + 0.08F * paddle, 0.1F * side.x * swing(phase + 0.25F) - 0.05F}, 30};
    pose.hand(side).at += glm::vec3{0, -0.09, 0.05} * paddle;
  }
  return pose;
}

Pose jump(float phase) {
  Pose leap = arms_out(ready(), {0.42, 1.62, 0.24});
  leap.shift.y = 0.2;
  leap.torso.x = -6;
  leap.gaze.x = -10;
  leap.feet = {{{{0.12, 0.48, 0.14}, 25}, {{-0.12, 0.18, -0.14}, 45}}};
  return tween(phase, {{0, ready()}, {0.2, crouched(0.2)}, {0.6, leap}, {1, fall(0)}});
}

Pose land(float phase) {
  return tween(phase,
               {{0, arms_out(ready(), {0.6, 1.25, 0.12})}, {0.3, crouched(0.3)}, {1, ready()}});
}

/// One end of a sword stroke.
struct Stroke {
  Angles torso;
  Hand hand;
  Angles blade;
};

/// Winds up, lunges `advance` metres onto the left foot while striking, and recovers.
Pose attack(float phase, const Stroke& from, const Stroke& to, float advance) {
  const auto with = [](Pose pose, const Stroke& stroke) {
    pose.pelvis = 0.35F * stroke.torso;
    pose.torso = stroke.torso;
    pose.gaze = -0.9F * stroke.torso;
    pose.hand(right) = stroke.hand;
    pose.hand(left).at = {0.45, 0.98, 0};
    pose.grip = rotation(stroke.blade);
    return pose;
  };
  Pose lunge = with(ready(advance), to);
  lunge.shift = {0, -0.08F - 0.25F * advance, -0.2F * advance};
  lunge.foot(right) = ready().foot(right);
  lunge.foot(right).pitch = 30;
  return tween(phase, {{0, ready()},
                       {0.25, with(ready(), from)},
                       {0.45, lunge},
                       {0.62, lunge},
                       {1, ready(advance)}});
}

const Stroke out_right{{0, -38, 0}, {{-0.6, 1.3, 0.16}, {-0.2, -1, -0.6}}, {-20, -85, 90}};
const Stroke across_left{{10, 36, 0}, {{0.05, 1.15, 0.4}, {-0.6, -1, 0}}, {0, 45, 90}};
const Stroke low_left{{10, 40, 0}, {{0.1, 1.02, 0.26}, {-1, -0.6, 0.4}}, {18, 70, 70}};
const Stroke high_right{{-4, -30, 0}, {{-0.52, 1.48, 0.32}, {-0.5, -1, 0}}, {-35, -50, 70}};
const Stroke overhead{{-16, -12, 0}, {{-0.26, 1.76, 0.1}, {-1, 0, 0.6}}, {-135, 0, 0}};
const Stroke chopped{{30, 12, 0}, {{-0.1, 1.12, 0.46}, {-0.6, -1, 0}}, {-18, -6, 0}};

Pose recoiling() {
  Pose pose = arms_out(ready(), {0.42, 1.15, 0.3});
  pose.shift = {0, -0.08, -0.1};
  pose.pelvis.x = -8;
  pose.torso = {-22, 12, 0};
  pose.gaze.x = -16;
  pose.blink = 1;
  return pose;
}

Pose hit(float phase) { return tween(phase, {{0, ready()}, {0.25, recoiling()}, {1, ready()}}); }

Pose on_the_ground() {
  Pose pose = arms_out(ready(), {0.38, 0.92, 0.12});
  pose.shift = {0, -0.74, -0.45};
  pose.pelvis.x = -28;
  pose.torso.x = 30;
  pose.gaze.x = 14;
  pose.blink = 1;
  return pose;
}

Pose lying() {
  Pose pose = arms_out(on_the_ground(), {0.62, 1.1, -0.07});
  pose.shift = {0, -0.76, -0.68};
  pose.pelvis.x = -90;
  pose.torso.x = 2;
  pose.gaze = {14, 30, 0};
  pose.grip = rotation({90, 0, 0}) * rotation({0, -50, 90});
  for (Foot& foot : pose.feet) foot.pitch = -60;
  return pose;
}

Pose death(float phase) {
  Pose buckling = crouched(0.26);
  buckling.gaze.x = 24;
  buckling.blink = 1;
  return tween(phase, {{0, ready()},
                       {0.14, recoiling()},
                       {0.38, buckling},
                       {0.6, on_the_ground()},
                       {0.82, lying()}});
}

Pose respawn(float phase) {
  Pose cheer = ready();
  cheer.hand(right) = {{-0.36, 1.72, 0.16}, {-1, -0.4, 0}};
  cheer.grip = rotation({-85, 0, 0});
  cheer.torso = {-6, 0, -5};
  cheer.smile = 1;
  return tween(phase, {{0, lying()},
                       {0.22, on_the_ground()},
                       {0.44, crouched(0.42)},
                       {0.68, cheer},
                       {0.78, cheer},
                       {1, ready()}});
}

Pose aiming() {
  Pose pose;
  pose.held = "blaster";
  pose.torso = {4, 14, 0};
  pose.gaze = {2, -14, 6};
  pose.hand(right) = {{-0.17, 1.3, 0.48}, {-0.6, -1, 0}};
  pose.hand(left) = {{-0.1, 1.26, 0.42}, {0.6, -1, 0}};
  pose.grip = glm::conjugate(rotation(pose.torso));
  return pose;
}

/// Tips the blaster up, fetches a charge from the belt and slaps it in.
Pose reload(float phase) {
  Pose tipped = aiming();
  tipped.hand(right).at = {-0.14, 1.18, 0.36};
  tipped.hand(left).at = {-0.08, 1.08, 0.33};
  tipped.grip = rotation({-45, 0, 0});
  tipped.torso.y = 0;
  tipped.gaze = {20, -10, 0};
  Pose fetching = tipped;
  fetching.hand(left) = {{0.22, 0.94, 0.06}, {1, 0, -0.6}};
  fetching.gaze = {24, 20, 0};
  Pose slapped = tipped;
  for (Hand& hand : slapped.hands) hand.at.y += 0.06F;
  return tween(phase, {{0, aiming()},
                       {0.18, tipped},
                       {0.42, fetching},
                       {0.66, tipped},
                       {0.75, slapped},
                       {1, aiming()}});
}

}  // namespace

std::vector<Clip> hero_clips() {
  return {
      {"Idle", 2, [](float phase) { return breathing(ready(), phase); }},
      locomotion("WalkForward", 1, walking, {0, 0, 1.2}),
      locomotion("WalkBack", 1, walking, {0, 0, -0.9}),
      locomotion("WalkLeft", 1, walking, {0.6, 0, 0}),
      locomotion("WalkRight", 1, walking, {-0.6, 0, 0}),
      locomotion("RunForward", 0.6, running, {0, 0, 3.5}),
      locomotion("RunBack", 0.6, running, {0, 0, -2.5}),
      locomotion("RunLeft", 0.6, running, {2, 0, 0}),
      locomotion("RunRight", 0.6, running, {-2, 0, 0}),
      {"TurnLeft", 0.8, [](float phase) { return turn(phase, left); }},
      {"TurnRight", 0.8, [](float phase) { return turn(phase, right); }},
      {"Jump", 0.5, jump},
      {"Fall", 0.8, fall},
      {"Land", 0.5, land},
      {"Attack1", 0.8, [](float phase) { return attack(phase, out_right, across_left, 0.3); }},
      {"Attack2", 0.8, [](float phase) { return attack(phase, low_left, high_right, 0.3); }},
      {"Attack3", 1.2, [](float phase) { return attack(phase, overhead, chopped, 0.5); }},
      {"Hit", 0.5, hit},
      {"Death", 1.5, death},
      {"Respawn", 2, respawn},
      {"Aim", 2, [](float phase) { return breathing(aiming(), phase); }, true},
      {"Reload", 1.2, reload, true},
  };
}

}  // namespace mannequin
