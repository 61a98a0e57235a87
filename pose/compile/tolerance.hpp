#pragma once

#include <span>
#include <vector>

#include <segue/graph/raw_asset.hpp>

namespace segue {

/// How far each of a clip's compiled curves may stray, so that the errors of a whole chain leave
/// every joint within 0.05% of the rig's size of its true place.
class Tolerance {
 public:
  Tolerance(std::span<const RawJoint> joints, const RawClip& clip);

  /// The greatest distance between a true and a compiled value of `curve`, as four numbers.
  [[nodiscard]] float of(const RawCurve& curve) const;

  /// Whether 16 bits a component are enough for the clip's rotations.
  [[nodiscard]] bool allows_packing() const;

 private:
  std::vector<double> parent_scales_;  ///< How much each joint's ancestors may magnify it.
  std::vector<double> scales_;         ///< Each joint's own, where it is largest.
  std::vector<double> reach_;          ///< How far each joint's descendants may lie from it.
  double size_ = 0;
  double leverage_ = 1;  ///< Rig sizes that a joint moves if each animated ancestor turns a radian.
  double depth_ = 1;
};

}  // namespace segue
