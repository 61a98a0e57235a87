#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

namespace segue {

/// Indices into the points that it was made from.
struct Triangulation {
  std::vector<std::array<std::size_t, 3>> triangles;
  std::vector<std::array<std::size_t, 2>>
      edges;  ///< All of them. Points on one line have only these.
};

/// The Delaunay triangulation of distinct points within the unit square.
[[nodiscard]] Triangulation triangulate(std::span<const glm::dvec2> points);

}  // namespace segue
