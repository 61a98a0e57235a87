#pragma once

#include <vector>

#include <glm/vec2.hpp>

namespace segue::draw {

/// In pixels, with y downward.
using Point = glm::dvec2;

struct Box {
  Point corner{0.0};  ///< The top left one.
  Point size{0.0};

  [[nodiscard]] Point centre() const { return corner + size / 2.0; }
};

/// Cubic Bézier segments end to end: a point, then three more for each segment.
using Spline = std::vector<Point>;

/// Where a line runs between two boxes.
struct Course {
  Spline spline;  ///< It stops short of a box to leave room for an arrowhead.
  Point first_tip{0.0};
  Point last_tip{0.0};
  Box label;
};

}  // namespace segue::draw
