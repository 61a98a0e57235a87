#pragma once

#include <glm/vec2.hpp>

namespace segue::importing {

/// The height at `x` of the cubic Bézier curve from (0, 0) to (1, `end`), whose handles `first` and
/// `second` lie between 0 and 1 across.
[[nodiscard]] double bezier_at(double x, glm::dvec2 first, glm::dvec2 second, double end);

}  // namespace segue::importing
