#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include <glm/vec4.hpp>

#include <segue/graph/raw_asset.hpp>

#include "importing/budget.hpp"

namespace segue::importing {

/// How far a fitted quaternion may stray, which is half as far as its angle in radians. Ten joints
/// in a row then stay inside 0.05% of the rig's size.
inline constexpr double rotation_tolerance = 1.5e-5;

/// A curve to be made.
struct FitTarget {
  int target = 0;
  Channel channel = Channel::translation;
  double tolerance = 0;
};

/// The translation, rotation and scale of a joint of a rig in metres. `scale_above` is the product
/// of its ancestors' scales.
[[nodiscard]] std::array<FitTarget, 3> joint_targets(const RawAsset& rig, int joint,
                                                     const glm::dvec3& scale_above);

[[nodiscard]] FitTarget morph_target(int morph);

/// Writes the value of every target at `time` seconds. Rotations are x, y, z, w.
using Evaluate = std::function<void(double time, std::span<glm::dvec4> values)>;

/// Turns any motion into one plain curve for each target: stepped or linear where that is enough,
/// else cubic, with keys added until it is within its tolerance.
///
/// `knots`, in any order, are the ends of the motion and the times at which it may turn a corner;
/// a jump has a knot on either side. A curve has a single key only if there is a single knot.
[[nodiscard]] std::vector<RawCurve> fit_curves(std::span<const FitTarget> targets,
                                               std::vector<double> knots, const Evaluate& evaluate,
                                               Budget& budget);

[[nodiscard]] RawCurve fit_curve(const FitTarget& target, std::vector<double> knots,
                                 const std::function<glm::dvec4(double time)>& evaluate,
                                 Budget& budget);

/// The knots that stand either side of a jump at `time`.
[[nodiscard]] double just_before(double time);
[[nodiscard]] double just_after(double time);

}  // namespace segue::importing
