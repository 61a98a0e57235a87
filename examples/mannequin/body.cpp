#include <cmath>

#include "figure.hpp"

namespace mannequin {
namespace {

const glm::vec3 head_centre{0, 1.56, 0.01};
constexpr float head_radius = 0.165F;

/// Wraps a shape onto the front of the head. X and Y count from the head's centre, and Z from its
/// surface.
Shape on_face(const Shape& flat) {
  return deformed(flat, [](glm::vec3 point) {
    point.z += std::sqrt(head_radius * head_radius - point.x * point.x - point.y * point.y);
    return head_centre + point;
  });
}

void add_head(std::vector<Part>& parts, Colour skin) {
  parts.push_back({rod({0, 1.34, 0}, 0.052, {0, 1.44, 0}, 0.048), skin, {chest, neck, head}});
  parts.push_back({ball(head_centre, glm::vec3{head_radius}), skin, {head}});
  parts.push_back({on_face(ball({0, -0.025, 0}, {0.02, 0.017, 0.02})), skin, {head}});
  for (const Side& side : sides) {
    const glm::vec3 ear = head_centre + glm::vec3{side.x * head_radius, -0.015, 0};
    parts.push_back({ball(ear, {0.018, 0.034, 0.024}), skin, {head}});
  }
}

void add_arm(std::vector<Part>& parts, const Side& side, const Palette& palette) {
  const glm::vec3 shoulder = rest_position(side.upper_arm);
  const glm::vec3 wrist = rest_position(side.hand);
  const glm::vec3 palm = wrist + wrist_to_palm;
  const Shape sleeve = lathe(
      {{0, -0.15}, {0.064, -0.16}, {0.065, -0.13}, {0.064, 0.005}, {0.04, 0.056}, {0, 0.058}});
  const Shape thumb =
      rod(palm + glm::vec3{0, 0.02, 0.025}, 0.019, palm + glm::vec3{0, 0, 0.058}, 0.016);
  parts.push_back({placed(sleeve, shoulder), palette.shirt, {side.upper_arm}});
  parts.push_back(
      {rod(shoulder, 0.047, wrist, 0.034), palette.skin, {side.upper_arm, side.forearm}});
  parts.push_back({ball(palm, {0.034, 0.062, 0.048}), palette.skin, {side.hand}});
  parts.push_back({thumb, palette.skin, {side.hand}});
}

void add_leg(std::vector<Part>& parts, const Side& side, const Palette& palette) {
  const glm::vec3 ankle = rest_position(side.foot);
  const Shape leg = rod(rest_position(side.thigh), 0.084, ankle + glm::vec3{0, 0.02, 0}, 0.048);
  const Shape shoe = box({ankle.x, 0.046, 0.045}, {0.058, 0.046, 0.118}, 0.044);
  parts.push_back({leg, palette.trousers, {side.thigh, side.shin}});
  parts.push_back({shoe, palette.shoes, {side.foot}});
}

}  // namespace

std::vector<Part> body(const Palette& palette) {
  const Shape torso = lathe({{0, 0.9},
                             {0.18, 0.885},
                             {0.178, 0.93},
                             {0.158, 1.03},
                             {0.166, 1.14},
                             {0.2, 1.27},
                             {0.2, 1.352},
                             {0.06, 1.385},
                             {0, 1.385}});
  std::vector<Part> parts{
      {placed(torso, {0, 0, 0}, {1, 1, 0.7}), palette.shirt, {hips, spine, chest}},
      {ball({0, 0.865, 0}, {0.16, 0.11, 0.112}), palette.trousers, {hips}}};
  add_head(parts, palette.skin);
  for (const Side& side : sides) {
    add_arm(parts, side, palette);
    add_leg(parts, side, palette);
  }
  return parts;
}

std::vector<Part> face(float smile, float blink) {
  constexpr Colour ink = 0x2b2230;
  constexpr float half_mouth = 0.03F;
  const Shape line = rod({-half_mouth, 0, 0}, 0.006, {half_mouth, 0, 0}, 0.006);
  const Shape mouth = deformed(line, [&](glm::vec3 point) {
    const float middle = 1 - (point.x * point.x) / (half_mouth * half_mouth);
    const float opening = 1 + smile * (0.5F + middle);
    const float sag = middle * (0.006F + 0.014F * smile);
    return glm::vec3{point.x * (1 + 0.5F * smile), point.y * opening - sag - 0.062F, point.z};
  });

  std::vector<Part> parts{{on_face(mouth), ink, {head}}};
  for (const Side& side : sides) {
    const Shape eye = ball({side.x * 0.058F, 0.012, 0}, {0.016, 0.025F - 0.021F * blink, 0.008});
    parts.push_back({on_face(eye), ink, {head}});
  }
  return parts;
}

}  // namespace mannequin
