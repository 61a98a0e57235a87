#include "mesh.hpp"

#include <cmath>

#include <glm/common.hpp>

namespace mannequin {
namespace {

/// How far above and below a joint the skin bends, in metres.
constexpr float bend_zone = 0.06F;

glm::u8vec4 chain_weights(const std::vector<Joint>& chain, float height) {
  glm::u8vec4 weights{255, 0, 0, 0};
  for (int i = 1; i < static_cast<int>(chain.size()); ++i) {
    const float past = (height - rest_position(chain[i]).y) * glm::sign(rest_offset(chain[i]).y);
    const float share = glm::smoothstep(-bend_zone, bend_zone, past);
    weights[i] = static_cast<std::uint8_t>(std::lround(share * static_cast<float>(weights[i - 1])));
    weights[i - 1] -= weights[i];
  }
  return weights;
}

void add_part(Mesh& mesh, const Part& part) {
  Surface& surface = mesh[part.colour];
  const std::size_t first = surface.shape.points.size();
  for (const std::uint16_t corner : part.shape.corners) {
    surface.shape.corners.push_back(static_cast<std::uint16_t>(first + corner));
  }
  for (const glm::vec3 point : part.shape.points) {
    const glm::u8vec4 weights = chain_weights(part.joints, point.y);
    glm::u8vec4 joints{0};  // glTF wants joint 0 wherever the weight is 0.
    for (int i = 0; i < glm::u8vec4::length(); ++i) {
      if (weights[i] > 0) joints[i] = part.joints[i];
    }
    surface.shape.points.push_back(point);
    surface.joints.push_back(joints);
    surface.weights.push_back(weights);
  }
}

}  // namespace

Mesh skinned_mesh(const Figure& figure) {
  Mesh mesh;
  for (const Part& part : figure.parts) add_part(mesh, part);
  std::uint8_t joint = joint_count;
  for (const Prop& prop : figure.props) {
    for (const Part& part : prop.parts) {
      add_part(mesh, {placed(part.shape, prop.rest_origin()), part.colour, {Joint{joint}}});
    }
    ++joint;
  }
  return mesh;
}

}  // namespace mannequin
