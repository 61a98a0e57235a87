#include "importing/bezier.hpp"

#include <cmath>

namespace segue::importing {
namespace {

/// One coordinate of a Bézier curve that starts at 0.
struct Cubic {
  Cubic(double first, double second, double end)
      : a{end + 3 * (first - second)}, b{3 * (second - 2 * first)}, c{3 * first} {}

  [[nodiscard]] double at(double t) const { return ((a * t + b) * t + c) * t; }
  [[nodiscard]] double slope(double t) const { return (3 * a * t + 2 * b) * t + c; }

  double a;
  double b;
  double c;
};

}  // namespace

double bezier_at(double x, glm::dvec2 first, glm::dvec2 second, double end) {
  const Cubic across{first.x, second.x, 1};
  double low = 0;
  double high = 1;
  double t = x;
  // Newton's method, which halves the bracket instead wherever a step would leave it.
  for (int step = 0; step < 50; ++step) {
    const double error = across.at(t) - x;
    if (std::abs(error) < 1e-12) break;
    (error < 0 ? low : high) = t;
    const double next = t - error / across.slope(t);
    t = next > low && next < high ? next : (low + high) / 2;
  }
  return Cubic{first.y, second.y, end}.at(t);
}

}  // namespace segue::importing
