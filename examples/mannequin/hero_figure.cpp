#include "figure.hpp"

namespace mannequin {
namespace {

constexpr Colour steel = 0xcdd5df;
constexpr Colour gold = 0xf0b840;
constexpr Colour red = 0xd9443f;
constexpr Colour leather = 0x6e4630;
constexpr Colour slate = 0x394056;

Prop sword() {
  const Shape blade = rod({0, 0, 0.1}, 0.04, {0, 0, 0.7}, 0.026);
  return {"sword",
          hand_r,
          wrist_to_palm,
          {{placed(blade, {0, 0, 0}, {0.45, 1, 1}), steel},
           {box({0, 0, 0.08}, {0.022, 0.095, 0.018}, 0.015), gold},
           {rod({0, 0, -0.08}, 0.018, {0, 0, 0.07}, 0.016), leather}},
          true};
}

Prop blaster() {
  return {"blaster",
          hand_r,
          wrist_to_palm,
          {{box({0, 0.08, 0.08}, {0.034, 0.045, 0.15}, 0.019), gold},
           {box({0, 0, 0}, {0.02, 0.07, 0.028}, 0.015), slate},
           {rod({0, 0.09, 0.2}, 0.024, {0, 0.09, 0.35}, 0.02), slate},
           {ball({0, 0.09, 0.36}, {0.034, 0.034, 0.024}), red}}};
}

Shape ring(float height, float radius, float half_width) {
  return lathe({{0, height - half_width},
                {radius - 0.01F, height - half_width},
                {radius, height - half_width * 0.8F},
                {radius, height + half_width * 0.8F},
                {radius - 0.01F, height + half_width},
                {0, height + half_width}});
}

}  // namespace

Figure hero_figure() {
  Figure figure{body({.skin = 0xc98d62, .shirt = 0x3f74d1, .trousers = slate, .shoes = leather}),
                {sword(), blaster()}};
  figure.parts.insert(
      figure.parts.end(),
      {{ball({0, 1.605, -0.02}, {0.182, 0.16, 0.178}), steel, {head}},
       {ball({0, 1.73, -0.06}, {0.03, 0.11, 0.165}), red, {head}},
       {ball({0, 1.375, 0}, {0.105, 0.04, 0.1}), red, {chest}},
       {placed(ring(0.97, 0.178, 0.026), {0, 0, 0}, {1, 1, 0.71}), leather, {hips, spine}},
       {box({0, 0.97, 0.128}, {0.036, 0.032, 0.012}, 0.01), gold, {hips, spine}}});
  for (const Side& side : sides) {
    const glm::vec3 shoulder = rest_position(side.upper_arm) + glm::vec3{side.x * 0.012F, 0.015, 0};
    const glm::vec3 ankle = rest_position(side.foot);
    const Shape boot =
        lathe({{0, -0.03}, {0.056, -0.03}, {0.06, 0.08}, {0.074, 0.2}, {0.07, 0.215}, {0, 0.21}});
    figure.parts.push_back({ball(shoulder, {0.082, 0.07, 0.082}), steel, {side.upper_arm}});
    figure.parts.push_back({placed(boot, ankle), leather, {side.shin}});
  }
  return figure;
}

}  // namespace mannequin
