#include "node.hpp"

#include <algorithm>
#include <cmath>

namespace segue::fbx {
namespace {

using namespace importing;

constexpr std::array<EulerOrder, 6> orders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

glm::dvec3 read_axis(const Properties& settings, const std::string& name, int absent) {
  const std::int64_t axis = settings.integer(name, absent);
  glm::dvec3 direction{0};
  if (axis >= 0 && axis < 3) {
    direction[static_cast<int>(axis)] = settings.integer(name + "Sign", 1) < 0 ? -1 : 1;
  }
  return direction;
}

}  // namespace

Space::Space(const Document& document) {
  const Properties settings{document.file()["GlobalSettings"]};
  metres = settings.number("UnitScaleFactor", 1) / 100;
  if (!std::isnormal(metres) || metres < 0) refuse("the file's unit is not a length");
  const glm::dmat3 axes{read_axis(settings, "CoordAxis", 0), read_axis(settings, "UpAxis", 1),
                        read_axis(settings, "FrontAxis", 2)};
  mirror = glm::determinant(axes);
  if (mirror == 0) refuse("the file's up, front and side axes are not three different ones");
  turn = glm::quat_cast(mirror * glm::transpose(axes));
}

Node::Node(const Object& model, const Space& space, bool top_level) : space_{space} {
  if (!top_level) {
    space_.turn = {1, 0, 0, 0};
    space_.mirror = 1;
  }
  const Properties properties = model.properties();
  rest_ = {properties.vector(node_properties[0], 0), properties.vector(node_properties[1], 0),
           properties.vector(node_properties[2], 1)};
  rotation_offset_ = properties.vector("RotationOffset", 0);
  rotation_pivot_ = properties.vector("RotationPivot", 0);
  scaling_offset_ = properties.vector("ScalingOffset", 0);
  scaling_pivot_ = properties.vector("ScalingPivot", 0);
  const std::int64_t inheritance = properties.integer("InheritType", 1);
  if (inheritance == 0 || inheritance == 2) inheritance_ = static_cast<Inheritance>(inheritance);

  if (properties.integer("RotationActive", 1) == 0 ||
      properties.integer("RotationSpaceForLimitOnly", 0) != 0) {
    return;
  }
  const auto order = static_cast<std::uint64_t>(properties.integer("RotationOrder", 0));
  if (order < orders.size()) order_ = orders[order];
  before_ = from_euler(glm::radians(properties.vector("PreRotation", 0)), orders[0]);
  after_ =
      glm::conjugate(from_euler(glm::radians(properties.vector("PostRotation", 0)), orders[0]));
}

Local Node::place(const NodeValues& values, const glm::dvec3& parent_scale) const {
  const auto& [translation, degrees, own_scale] = values;
  const glm::dquat rotation = before_ * from_euler(glm::radians(degrees), order_) * after_;
  const glm::dvec3 scaled_origin = scaling_offset_ + scaling_pivot_ - own_scale * scaling_pivot_;
  const glm::dvec3 origin = translation + rotation_offset_ + rotation_pivot_ +
                            rotation * (scaled_origin - rotation_pivot_);
  glm::dvec3 scale = own_scale;
  if (depends_on_parent_scale() && parent_scale != glm::dvec3{1}) {
    // Undoes the stretch that the parent gives each of its axes; see `commutes`.
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) {
      const double stretch = glm::length(parent_scale * axes[axis]);
      const double wanted = scales_along_own_axes() ? std::abs(parent_scale[axis])
                                                    : std::copysign(1.0, parent_scale[axis]);
      if (stretch > 1e-9) scale[axis] *= wanted / stretch;
    }
  }
  return {space_.metres * space_.mirror * (space_.turn * origin), space_.turn * rotation,
          space_.mirror * scale};
}

bool commutes(const glm::dvec3& scale, const glm::dquat& rotation) {
  if (scale.x == scale.y && scale.y == scale.z) return true;
  const glm::dmat3 axes = glm::mat3_cast(rotation);
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
    return glm::length((scale - scale[axis]) * axes[axis]) <= 3e-4 * glm::length(scale);
  });
}

}  // namespace segue::fbx
