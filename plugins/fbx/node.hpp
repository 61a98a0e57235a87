#pragma once

#include <array>
#include <cstdint>

#include <glm/gtc/quaternion.hpp>

#include "document.hpp"
#include "importing/rotations.hpp"

namespace segue::fbx {

/// The properties of a node that takes animate, indexed by `Channel`. Rotations are in degrees.
using NodeValues = std::array<glm::dvec3, 3>;
inline constexpr std::array<std::string_view, 3> node_properties{"Lcl Translation", "Lcl Rotation",
                                                                 "Lcl Scaling"};

/// A `Transform` in double precision.
struct Local {
  glm::dvec3 translation;
  glm::dquat rotation;
  glm::dvec3 scale;
};

/// The file's units and axes, against metres with Y up and Z to the front.
struct Space {
  explicit Space(const Document& document);

  double metres = 1;
  glm::dquat turn{1, 0, 0, 0};
  double mirror = 1;  ///< -1 if the file is left-handed.
};

/// What turns a node's three properties into its place in its parent.
class Node {
 public:
  Node(const Object& model, const Space& space, bool top_level);

  [[nodiscard]] const NodeValues& rest() const { return rest_; }
  [[nodiscard]] importing::EulerOrder order() const { return order_; }

  /// Whether it undoes its parent's own scale, as Maya's joints do, or `scales_along_own_axes`.
  [[nodiscard]] bool depends_on_parent_scale() const { return inheritance_ != Inheritance::plain; }

  /// Whether it takes its ancestors' scale along its own axes, not along theirs.
  [[nodiscard]] bool scales_along_own_axes() const { return inheritance_ == Inheritance::own_axes; }

  [[nodiscard]] Local place(const NodeValues& values, const glm::dvec3& parent_scale) const;

 private:
  enum class Inheritance : std::uint8_t { own_axes, plain, without_parent };

  Space space_;
  NodeValues rest_;
  importing::EulerOrder order_{0, 1, 2};
  Inheritance inheritance_ = Inheritance::plain;
  glm::dquat before_{1, 0, 0, 0};
  glm::dquat after_{1, 0, 0, 0};
  glm::dvec3 rotation_offset_;
  glm::dvec3 rotation_pivot_;
  glm::dvec3 scaling_offset_;
  glm::dvec3 scaling_pivot_;
};

/// Whether `scale` along a parent's axes is the same as along those of a child turned by
/// `rotation`.
[[nodiscard]] bool commutes(const glm::dvec3& scale, const glm::dquat& rotation);

}  // namespace segue::fbx
