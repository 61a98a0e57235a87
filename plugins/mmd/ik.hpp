#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "importing/budget.hpp"
#include "model.hpp"

namespace segue::mmd {

/// `inner`, which is placed in `outer`'s frame, in the frame that `outer` is placed in.
[[nodiscard]] inline Placement operator*(const Placement& outer, const Placement& inner) {
  return {outer.translation + outer.rotation * inner.translation, outer.rotation * inner.rotation};
}

/// `point`, in the frame of `placement`.
[[nodiscard]] inline glm::dvec3 seen_from(const Placement& placement, const glm::dvec3& point) {
  return glm::conjugate(placement.rotation) * (point - placement.translation);
}

/// An angle of at most half a circle, as a quaternion has it, so that solving needs no
/// trigonometry.
struct Arc {
  explicit Arc(double radians);

  double cosine;  ///< Of half the angle.
  double sine;
};

/// A link whose limits leave it one axis, such as a knee.
struct Hinge {
  int axis;
  glm::dquat middle;  ///< Halfway between its limits.
  Arc reach;          ///< From there to either.
};

/// Solves one chain by cyclic coordinate descent.
class IkSolver {
 public:
  IkSolver(const Model& model, const IkChain& chain, importing::Budget& budget);

  /// The parent of the topmost link, or -1.
  [[nodiscard]] int base() const { return base_; }

  /// Turns the links in `locals`, which places each bone in its parent. `goal` is in the frame of
  /// `base`.
  void solve(const glm::dvec3& goal, std::span<Placement> locals, importing::Budget& budget) const;

 private:
  struct Link {
    std::size_t height = 0;  ///< Its index in `path_`.
    std::optional<AngleLimits> limits;
    std::optional<Hinge> hinge;
  };

  /// Turns one link toward the goal, and gives the square of how far its quaternion moved.
  double turn(const Link& link, const glm::dvec3& goal, std::span<Placement> locals) const;

  std::vector<int> path_;  ///< From the effector up to the topmost link.
  std::vector<Link> links_;
  int base_ = -1;
  std::uint32_t iterations_;
  Arc most_turn_;
};

}  // namespace segue::mmd
