#include "shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <glm/gtc/quaternion.hpp>

namespace mannequin {
namespace {

using Outline = std::vector<glm::vec2>;

constexpr float pi = std::numbers::pi_v<float>;

/// Larger shapes get more segments. A multiple of four keeps them symmetric in X and in Z.
int segments_for(float radius) { return 4 * std::min(2 + static_cast<int>(radius * 36), 7); }

/// Spins an outline round Y. Its first and last points become single poles.
Shape spin(const Outline& outline, int segments) {
  const int rings = static_cast<int>(outline.size()) - 2;
  Shape shape;
  shape.points.emplace_back(0, outline.front().y, 0);
  for (int ring = 0; ring < rings; ++ring) {
    const glm::vec2 edge = outline[ring + 1];
    for (int i = 0; i < segments; ++i) {
      const float angle = 2 * pi * (static_cast<float>(i) + 0.5F) / static_cast<float>(segments);
      shape.points.emplace_back(edge.x * std::sin(angle), edge.y, edge.x * std::cos(angle));
    }
  }
  shape.points.emplace_back(0, outline.back().y, 0);

  const auto point = [&](int ring, int i) {
    const int index = 1 + ring * segments + i % segments;
    return static_cast<std::uint16_t>(std::clamp(index, 0, 1 + rings * segments));
  };
  const auto add_triangle = [&](std::uint16_t a, std::uint16_t b, std::uint16_t c) {
    if (a != b && b != c) shape.corners.insert(shape.corners.end(), {a, b, c});
  };
  for (int ring = -1; ring < rings; ++ring) {
    for (int i = 0; i < segments; ++i) {
      add_triangle(point(ring, i), point(ring, i + 1), point(ring + 1, i + 1));
      add_triangle(point(ring + 1, i + 1), point(ring + 1, i), point(ring, i));
    }
  }
  return shape;
}

/// Replaces each corner with two points, a quarter of the way along the edges that meet there.
Outline cut_corners(const Outline& outline) {
  Outline cut{outline.front()};
  for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
    cut.push_back(glm::mix(outline[i], outline[i - 1], 0.25F));
    cut.push_back(glm::mix(outline[i], outline[i + 1], 0.25F));
  }
  cut.push_back(outline.back());
  return cut;
}

/// Adds part of a circle centred on the axis. Angles count from straight down.
void add_arc(Outline& outline, float height, float radius, float from, float to, int steps) {
  for (int i = 0; i <= steps; ++i) {
    const float angle = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(steps));
    outline.emplace_back(radius * std::sin(angle), height - radius * std::cos(angle));
  }
}

/// An odd number of steps leaves no point on the equator, so `box` can pull the halves apart.
Shape unit_sphere(int segments) {
  Outline outline;
  add_arc(outline, 0, 1, 0, pi, segments / 2 + 1);
  return spin(outline, segments);
}

}  // namespace

Shape lathe(const Outline& outline) {
  const float radius = std::ranges::max(outline, {}, [](glm::vec2 point) { return point.x; }).x;
  return spin(cut_corners(outline), segments_for(radius));
}

Shape ball(glm::vec3 centre, glm::vec3 radii) {
  return placed(unit_sphere(segments_for(std::max({radii.x, radii.y, radii.z}))), centre, radii);
}

Shape rod(glm::vec3 from, float from_radius, glm::vec3 to, float to_radius) {
  const float length = glm::distance(from, to);
  const int segments = segments_for(std::max(from_radius, to_radius));
  const int steps = std::clamp(static_cast<int>(length / from_radius * 1.5F), 1, 14);

  Outline outline;
  add_arc(outline, 0, from_radius, 0, pi / 2, segments / 4);
  for (int i = 1; i < steps; ++i) {
    const float along = static_cast<float>(i) / static_cast<float>(steps);
    outline.emplace_back(glm::mix(from_radius, to_radius, along), length * along);
  }
  add_arc(outline, length, to_radius, pi / 2, pi, segments / 4);

  const glm::quat aim{glm::vec3{0, 1, 0}, (to - from) / length};
  return deformed(spin(outline, segments), [&](glm::vec3 point) { return from + aim * point; });
}

Shape box(glm::vec3 centre, glm::vec3 half_size, float corner_radius) {
  return deformed(unit_sphere(corner_radius < 0.02F ? 8 : 16), [&](glm::vec3 point) {
    return centre + glm::sign(point) * (half_size - corner_radius) + point * corner_radius;
  });
}

Shape deformed(Shape shape, const std::function<glm::vec3(glm::vec3)>& deform) {
  std::ranges::transform(shape.points, shape.points.begin(), deform);
  return shape;
}

Shape placed(Shape shape, glm::vec3 offset, glm::vec3 scale) {
  return deformed(std::move(shape), [&](glm::vec3 point) { return offset + point * scale; });
}

std::vector<glm::vec3> normals(const Shape& shape) {
  std::vector<glm::vec3> sums(shape.points.size(), glm::vec3{0});
  for (std::size_t i = 0; i < shape.corners.size(); i += 3) {
    const auto point = [&](std::size_t corner) { return shape.points[shape.corners[i + corner]]; };
    const glm::vec3 area = glm::cross(point(1) - point(0), point(2) - point(0));
    for (std::size_t corner = 0; corner < 3; ++corner) sums[shape.corners[i + corner]] += area;
  }
  for (glm::vec3& sum : sums) sum = glm::normalize(sum);
  return sums;
}

}  // namespace mannequin
