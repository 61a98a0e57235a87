#include "blend_space.hpp"

#include <algorithm>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace segue {
namespace {

std::vector<double> lines_of(std::span<const glm::dvec2> points, int axis) {
  std::vector<double> lines;
  for (const glm::dvec2& point : points) lines.push_back(point[axis]);
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

/// Two lines or points that a place lies between, and how far it is from the first.
struct Between {
  std::size_t low = 0;
  std::size_t high = 0;
  double fraction = 0;
};

Between between(const std::vector<double>& lines, double value) {
  const auto above =
      static_cast<std::size_t>(std::ranges::upper_bound(lines, value) - lines.begin());
  const std::size_t low = above == 0 ? 0 : above - 1;
  const std::size_t high = std::min(above, lines.size() - 1);
  return {low, high, low == high ? 0 : (value - lines[low]) / (lines[high] - lines[low])};
}

double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

}  // namespace

BlendSpace::BlendSpace(std::vector<glm::dvec2> points)
    : columns_{lines_of(points, 0)}, rows_{lines_of(points, 1)} {
  if (columns_.size() * rows_.size() == points.size()) {
    grid_.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      grid_[between(rows_, points[i].y).low * columns_.size() +
            between(columns_, points[i].x).low] = i;
    }
    return;
  }
  low_ = {columns_.front(), rows_.front()};
  extent_ = glm::dvec2{columns_.back(), rows_.back()} - low_;
  for (glm::dvec2& point : points) point = (point - low_) / extent_;
  points_ = std::move(points);
  triangulation_ = triangulate(points_);
}

void BlendSpace::weigh(glm::dvec2 place, std::span<double> weights) const {
  std::ranges::fill(weights, 0);
  if (!grid_.empty()) return weigh_grid(place, weights);
  // Much farther out, the distances to the edges could no longer be told apart.
  place = glm::clamp((place - low_) / extent_, -1e5, 1e5);
  if (!weigh_inside(place, weights)) weigh_outside(place, weights);
}

void BlendSpace::weigh_grid(glm::dvec2 place, std::span<double> weights) const {
  const Between x = between(columns_, place.x);
  const Between y = between(rows_, place.y);
  for (const auto& [row, share] :
       {std::pair{y.low, 1 - y.fraction}, std::pair{y.high, y.fraction}}) {
    weights[grid_[row * columns_.size() + x.low]] += share * (1 - x.fraction);
    weights[grid_[row * columns_.size() + x.high]] += share * x.fraction;
  }
}

bool BlendSpace::weigh_inside(glm::dvec2 place, std::span<double> weights) const {
  for (const auto& [a, b, c] : triangulation_.triangles) {
    const glm::dvec2 to_a = points_[a] - place;
    const glm::dvec2 to_b = points_[b] - place;
    const glm::dvec2 to_c = points_[c] - place;
    const std::array areas{cross(to_b, to_c), cross(to_c, to_a), cross(to_a, to_b)};
    const double whole = areas[0] + areas[1] + areas[2];
    if (std::abs(whole) < 1e-14 ||
        std::ranges::any_of(areas, [&](double area) { return area * whole < 0; })) {
      continue;
    }
    weights[a] = areas[0] / whole;
    weights[b] = areas[1] / whole;
    weights[c] = areas[2] / whole;
    return true;
  }
  return false;
}

void BlendSpace::weigh_outside(glm::dvec2 place, std::span<double> weights) const {
  double least = std::numeric_limits<double>::infinity();
  Between nearest;
  for (const auto& [a, b] : triangulation_.edges) {
    const glm::dvec2 along = points_[b] - points_[a];
    const double fraction =
        std::clamp(glm::dot(place - points_[a], along) / glm::dot(along, along), 0.0, 1.0);
    const glm::dvec2 gap = points_[a] + fraction * along - place;
    if (glm::dot(gap, gap) >= least) continue;
    least = glm::dot(gap, gap);
    nearest = {a, b, fraction};
  }
  weights[nearest.low] += 1 - nearest.fraction;
  weights[nearest.high] += nearest.fraction;
}

}  // namespace segue
