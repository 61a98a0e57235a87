#include "compile/tolerance.hpp"

#include <algorithm>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <segue/graph/curve.hpp>

namespace segue {
namespace {

// Shares of the rig's size. They add up to the bound of 0.05%.
constexpr double packing_budget = 3e-4;
constexpr double rotation_budget = 1e-4;
constexpr double translation_budget = 5e-5;
constexpr double scale_budget = 5e-5;

constexpr double worst_packing_radians = 5.3e-5;
constexpr double morph_tolerance = 1e-4;
/// Skin reaches about this share of the rig's size beyond the last joint of a chain.
constexpr double least_reach = 0.05;
/// Below this share of a value, a float's own rounding is all that is left to chase.
constexpr double float_noise = 5e-7;

/// The diagonal of the box round the joints at rest.
double rest_size(std::span<const RawJoint> joints) {
  std::vector<glm::dmat4> matrices;
  glm::dvec3 low{std::numeric_limits<double>::max()};
  glm::dvec3 high = -low;
  for (const RawJoint& joint : joints) {
    const glm::dmat4 local{to_matrix(joint.rest)};
    matrices.push_back(joint.parent < 0 ? local : matrices[joint.parent] * local);
    // A root that only places the rig in its scene says nothing of the rig's size.
    if (joint.parent < 0) continue;
    low = glm::min(low, glm::dvec3{matrices.back()[3]});
    high = glm::max(high, glm::dvec3{matrices.back()[3]});
  }
  return low.x <= high.x ? glm::distance(low, high) : 0;
}

double largest_part(const glm::vec3& value) {
  return std::max({std::abs(value.x), std::abs(value.y), std::abs(value.z)});
}

/// The largest component of any key. Tangents do not count.
double peak(const RawCurve& curve) {
  const std::size_t stride = curve.interpolation == Interpolation::cubic ? 3 : 1;
  double largest = 0;
  for (std::size_t i = stride / 2; i < curve.values.size(); i += stride) {
    largest = std::max(largest, largest_part(curve.values[i]));
  }
  return largest;
}

}  // namespace

Tolerance::Tolerance(std::span<const RawJoint> joints, const RawClip& clip)
    : parent_scales_(joints.size(), 1), size_{rest_size(joints)} {
  std::vector<double> lengths;
  std::vector<bool> turns(joints.size());
  for (const RawJoint& joint : joints) {
    lengths.push_back(glm::length(glm::dvec3{joint.rest.translation}));
    scales_.push_back(largest_part(joint.rest.scale));
  }
  for (const RawCurve& curve : clip.curves) {
    if (curve.channel == Channel::morph) continue;
    const auto joint = static_cast<std::size_t>(curve.target);
    if (curve.channel == Channel::translation)
      lengths[joint] = std::max(lengths[joint], peak(curve));
    if (curve.channel == Channel::scale) scales_[joint] = std::max(scales_[joint], peak(curve));
    if (curve.channel == Channel::rotation && curve.times.size() > 1) turns[joint] = true;
  }
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const int parent = joints[joint].parent;
    if (parent >= 0) parent_scales_[joint] = parent_scales_[parent] * scales_[parent];
    lengths[joint] *= parent_scales_[joint];
  }
  // Joints that all rest in one place are as large as their travel.
  if (!(size_ > 0) && !lengths.empty()) size_ = std::min(1.0, std::ranges::max(lengths));
  if (!(size_ > 0)) size_ = 1;

  reach_.assign(joints.size(), least_reach * size_);
  std::vector<double> leverage(joints.size());
  std::vector<double> depth(joints.size(), 1);
  for (std::size_t joint = joints.size(); joint-- > 0;) {
    if (turns[joint]) leverage[joint] += reach_[joint] / size_;
    leverage_ = std::max(leverage_, leverage[joint]);
    depth_ = std::max(depth_, depth[joint]);
    const int parent = joints[joint].parent;
    if (parent < 0) continue;
    reach_[parent] = std::max(reach_[parent], reach_[joint] + lengths[joint]);
    leverage[parent] = std::max(leverage[parent], leverage[joint]);
    depth[parent] = std::max(depth[parent], depth[joint] + 1);
  }
}

float Tolerance::of(const RawCurve& curve) const {
  double tolerance = morph_tolerance;
  if (curve.channel == Channel::rotation) {
    tolerance = rotation_budget / leverage_ / 2;  // A quaternion moves half as far as it turns.
  } else if (curve.channel == Channel::scale) {
    tolerance = scale_budget * size_ / depth_ * scales_[curve.target] / reach_[curve.target];
  } else if (curve.channel == Channel::translation) {
    tolerance = translation_budget * size_ / depth_ / std::max(parent_scales_[curve.target], 1e-6);
  }
  const double noise = float_noise * (curve.channel == Channel::rotation ? 1 : peak(curve));
  return static_cast<float>(std::min(1e30, std::max(noise, tolerance)));
}

bool Tolerance::allows_packing() const {
  return leverage_ * worst_packing_radians <= packing_budget;
}

}  // namespace segue
