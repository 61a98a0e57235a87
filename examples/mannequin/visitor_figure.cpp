#include "figure.hpp"

namespace mannequin {
namespace {

constexpr Colour coral = 0xef6f57;
constexpr Colour teal = 0x2f6f8f;
constexpr Colour cream = 0xfaf3e3;
constexpr Colour straw = 0xeccb7a;
constexpr Colour wood = 0xb07a45;
constexpr Colour charcoal = 0x3a3d47;

/// Held 0.96 m above the tips of its bristles.
Prop broom() {
  const Shape bristles =
      lathe({{0, 0}, {0.18, 0}, {0.165, 0.05}, {0.1, 0.22}, {0.04, 0.28}, {0, 0.28}});
  return {"broom",
          hand_r,
          wrist_to_palm,
          {{rod({0, -0.71, 0}, 0.016, {0, 0.33, 0}, 0.016), wood},
           {placed(bristles, {0, -0.96, 0}, {1, 1, 0.4}), straw},
           {ball({0, -0.72, 0}, {0.095, 0.022, 0.045}), teal}}};
}

/// Held by its right edge.
Prop camera() {
  return {"camera",
          hand_r,
          wrist_to_palm,
          {{box({0.12, 0.02, 0}, {0.105, 0.062, 0.034}, 0.016), charcoal},
           {box({0.12, 0.09, 0}, {0.036, 0.02, 0.026}, 0.01), cream},
           {rod({0.12, 0.02, 0.03}, 0.05, {0.12, 0.02, 0.06}, 0.05), cream},
           {ball({0.12, 0.02, 0.095}, {0.038, 0.038, 0.022}), teal}}};
}

Prop ice_cream() {
  const Shape cone = lathe({{0, -0.09}, {0.008, -0.085}, {0.055, 0.1}, {0.05, 0.11}, {0, 0.11}});
  return {"ice_cream",
          hand_r,
          wrist_to_palm,
          {{cone, straw},
           {ball({0, 0.125, 0}, {0.06, 0.05, 0.06}), 0xf79ac0},
           {ball({0, 0.185, 0}, {0.048, 0.044, 0.048}), cream}}};
}

Prop bench() {
  Prop prop{"bench",
            root,
            {0, 0, -0.34},
            {{box({0, 0.39, 0}, {0.6, 0.022, 0.2}, 0.015), wood},
             {box({0, 0.6, -0.215}, {0.6, 0.055, 0.018}, 0.015), wood},
             {box({0, 0.76, -0.215}, {0.6, 0.055, 0.018}, 0.015), wood}}};
  for (const Side& side : sides) {
    const float x = side.x * 0.5F;
    prop.parts.push_back({box({x, 0.185, 0.14}, {0.025, 0.185, 0.025}, 0.01), charcoal});
    prop.parts.push_back({box({x, 0.4, -0.25}, {0.025, 0.4, 0.025}, 0.01), charcoal});
    prop.parts.push_back({box({x, 0.35, -0.05}, {0.02, 0.02, 0.2}, 0.01), charcoal});
  }
  return prop;
}

/// Pushes a hat onto the back of the head, clear of the eyes.
Shape worn(const Shape& hat) {
  return deformed(hat, [](glm::vec3 point) {
    return glm::vec3{point.x, 1.665F + point.y + 0.22F * point.z,
                     point.z - 0.22F * point.y - 0.015F};
  });
}

}  // namespace

Figure visitor_figure() {
  const Shape hat = lathe({{0, 0},
                           {0.2, -0.005},
                           {0.27, -0.025},
                           {0.27, -0.005},
                           {0.16, 0.015},
                           {0.15, 0.04},
                           {0.135, 0.125},
                           {0, 0.135}});
  const Shape band =
      lathe({{0, 0.01}, {0.164, 0.01}, {0.164, 0.02}, {0.156, 0.055}, {0.15, 0.06}, {0, 0.06}});

  Figure figure{body({.skin = 0xf0bd96, .shirt = coral, .trousers = teal, .shoes = cream}),
                {broom(), camera(), ice_cream(), bench()}};
  figure.parts.push_back({ball({0, 1.565, -0.03}, {0.172, 0.155, 0.158}), 0x6b4229, {head}});
  figure.parts.push_back({worn(hat), straw, {head}});
  figure.parts.push_back({worn(band), teal, {head}});
  return figure;
}

}  // namespace mannequin
