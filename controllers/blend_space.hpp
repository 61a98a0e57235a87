#pragma once

#include <span>
#include <vector>

#include "triangulation.hpp"

namespace segue {

/// Turns a place among some points into their weights: bilinear if they form a full grid, which
/// points on one axis always do, and otherwise by the triangle that the place is in. A place
/// outside counts as the nearest one inside.
class BlendSpace {
 public:
  BlendSpace() = default;
  /// No two points may be equal.
  explicit BlendSpace(std::vector<glm::dvec2> points);

  /// Writes one weight for each point. They sum to 1.
  void weigh(glm::dvec2 place, std::span<double> weights) const;

 private:
  void weigh_grid(glm::dvec2 place, std::span<double> weights) const;
  [[nodiscard]] bool weigh_inside(glm::dvec2 place, std::span<double> weights) const;
  void weigh_outside(glm::dvec2 place, std::span<double> weights) const;

  std::vector<double> columns_;
  std::vector<double> rows_;
  std::vector<std::size_t> grid_;  ///< The point at each crossing, row by row; empty if scattered.

  /// Scattered points are scaled to the unit square, so that the axes' units do not matter.
  std::vector<glm::dvec2> points_;
  glm::dvec2 low_{0};
  glm::dvec2 extent_{1};
  Triangulation triangulation_;
};

}  // namespace segue
