#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace mannequin {

/// A closed, smooth surface.
struct Shape {
  std::vector<glm::vec3> points;
  std::vector<std::uint16_t> corners;  ///< Three a triangle, anticlockwise from outside.
};

/// Spins an outline of (radius, height) round Y, with its corners rounded off. The outline runs
/// from bottom to top and starts and ends on the axis.
[[nodiscard]] Shape lathe(const std::vector<glm::vec2>& outline);

[[nodiscard]] Shape ball(glm::vec3 centre, glm::vec3 radii);

/// A tapered rod with round ends, and enough rings along it to bend.
[[nodiscard]] Shape rod(glm::vec3 from, float from_radius, glm::vec3 to, float to_radius);

[[nodiscard]] Shape box(glm::vec3 centre, glm::vec3 half_size, float corner_radius);

[[nodiscard]] Shape deformed(Shape shape, const std::function<glm::vec3(glm::vec3)>& deform);

/// Scales about the origin, then moves.
[[nodiscard]] Shape placed(Shape shape, glm::vec3 offset, glm::vec3 scale = glm::vec3{1});

[[nodiscard]] std::vector<glm::vec3> normals(const Shape& shape);

}  // namespace mannequin
