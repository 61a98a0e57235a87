#include "gait.hpp"

#include <cmath>

namespace mannequin {
namespace {

Foot stride_foot(const Gait& gait, glm::vec3 stride, const Side& side, float phase) {
  const float first_landing = side.index == left.index ? 0.0F : -0.5F;
  const float landing = first_landing + std::floor(phase - first_landing);
  const float age = phase - landing;
  const float flight = glm::clamp((age - gait.contact) / (1 - gait.contact), 0.0F, 1.0F);
  const glm::vec3 way = glm::normalize(stride);

  // Going sideways, the feet are wide apart and one is ahead, so that they never meet.
  const glm::vec3 stance{side.x * (0.09F + 0.12F * std::abs(way.x)), 0,
                         side.x * 0.07F * std::abs(way.x) - 0.05F * std::abs(way.z)};
  const float progress =
      glm::mix(flight, glm::smoothstep(0.0F, 1.0F, flight), 0.8F - 0.4F * gait.pump);
  Foot foot{stance + stride * (landing + gait.contact / 2 + progress)};
  foot.at.y = gait.lift * swing(flight / 2);

  const float push_off = pulse(age, gait.contact * 0.5F, 0.95);
  const float heel_strike = pulse(age, -0.15, 0.12) + pulse(age, 0.85, 1.12);
  const float ahead = glm::max(way.z, 0.0F);
  foot.pitch = (18 + 24 * ahead + 15 * gait.pump) * push_off - 16 * ahead * heel_strike;
  return foot;
}

}  // namespace

Pose stride_pose(const Gait& gait, glm::vec3 stride, float phase) {
  const glm::vec3 way = glm::normalize(stride);
  const float since_mid_stance = phase - gait.contact / 2;
  const float left_leads = swing(phase + 0.25F) * glm::mix(0.3F, way.z, std::abs(way.z));
  const float crouch = gait.crouch + 0.025F * (1 - glm::max(way.z, 0.0F));  // Lower unless forward.

  Pose pose;
  pose.travel = stride * phase;
  pose.shift = {0.015F * swing(since_mid_stance + 0.25F),
                gait.bounce * swing(2 * since_mid_stance + 0.25F) - crouch, 0};
  pose.pelvis = {0, -5 * left_leads, 0};
  pose.torso = {gait.lean * (0.3F + 0.7F * way.z), (11 + 8 * gait.pump) * left_leads,
                -gait.lean * way.x};
  pose.gaze = -0.6F * pose.torso + Angles{0, 25 * way.x, 0};
  for (const Side& side : sides) {
    const float ahead = -side.x * left_leads;
    const glm::vec3 hanging{side.x * 0.27F, 0.79F + 0.03F * ahead + 0.04F * ahead * ahead,
                            0.04F + 0.2F * ahead};
    const glm::vec3 bent{side.x * (0.26F - 0.03F * ahead), 1.02F + 0.09F * ahead,
                         0.13F + 0.19F * ahead};
    pose.foot(side) = stride_foot(gait, stride, side, phase);
    pose.hand(side).at = glm::mix(hanging, bent, gait.pump);
  }
  return pose;
}

Pose in_place(Pose pose) {
  for (Foot& foot : pose.feet) foot.at -= pose.travel;
  pose.travel = glm::vec3{0};
  return pose;
}

}  // namespace mannequin
