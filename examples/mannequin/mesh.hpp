#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <glm/gtc/type_precision.hpp>

#include "figure.hpp"

namespace mannequin {

/// All the skinned triangles of one colour.
struct Surface {
  Shape shape;
  std::vector<glm::u8vec4> joints;
  std::vector<glm::u8vec4> weights;  ///< Each sums to 255.
};

using Mesh = std::map<Colour, Surface>;

/// Binds a figure to its joints. Its props' own joints are numbered after the skeleton's.
[[nodiscard]] Mesh skinned_mesh(const Figure& figure);

}  // namespace mannequin
