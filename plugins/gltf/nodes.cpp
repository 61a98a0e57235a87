#include "nodes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <segue/graph/curve.hpp>

#include "accessors.hpp"
#include "item.hpp"

namespace segue::gltf {
namespace {

float narrow(double number) {
  if (std::abs(number) > std::numeric_limits<float>::max()) refuse("{} is out of range", number);
  return static_cast<float>(number);
}

/// Overwrites a glm value with a node's property, if the node has it.
template <class Floats>
void read_property(const std::vector<double>& numbers, Floats& value, const RawJoint& joint,
                   const char* property) {
  if (numbers.empty()) return;
  constexpr std::size_t count = sizeof value / sizeof(float);
  if (numbers.size() != count) {
    refuse("the {} of node \"{}\" needs {} numbers", property, joint.name, count);
  }
  std::ranges::transform(numbers, glm::value_ptr(value), narrow);
}

RawJoint read_joint(const tinygltf::Node& node, std::size_t index, Diagnostics& warnings) {
  RawJoint joint{node.name.empty() ? fmt::format("node_{}", index) : node.name};
  glm::vec4 rotation{0, 0, 0, 1};
  read_property(node.translation, joint.rest.translation, joint, "translation");
  read_property(node.rotation, rotation, joint, "rotation");
  read_property(node.scale, joint.rest.scale, joint, "scale");
  joint.rest.rotation = {rotation.w, rotation.x, rotation.y, rotation.z};
  if (node.matrix.empty()) return joint;

  glm::mat4 matrix{1};
  read_property(node.matrix, matrix, joint, "matrix");
  joint.rest = to_transform(matrix);
  const glm::mat4 lost = to_matrix(joint.rest) - matrix;
  if (glm::length(lost[0]) + glm::length(lost[1]) + glm::length(lost[2]) >
      1e-3F * glm::length(joint.rest.scale)) {
    warnings.push_back(importing::unsupported(
        fmt::format("the shear in the matrix of node \"{}\" is left out", joint.name)));
  }
  return joint;
}

void link_parents(const tinygltf::Model& model, std::vector<RawJoint>& joints) {
  for (int parent = 0; const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) {
      if (item(joints, child, "node").parent != -1) {
        refuse("node \"{}\" has more than one parent", joints[child].name);
      }
      joints[child].parent = parent;
    }
    ++parent;
  }
}

RawSkin read_skin(const tinygltf::Model& model, Views& views, const tinygltf::Skin& source) {
  RawSkin skin{source.name, source.joints, std::vector(source.joints.size(), glm::mat4{1})};
  if (source.inverseBindMatrices == -1) return skin;
  const std::vector<float> numbers = read_accessor(model, views, source.inverseBindMatrices, 16);
  if (numbers.size() < 16 * skin.joints.size()) {
    refuse("skin \"{}\" has fewer inverse bind matrices than joints", skin.name);
  }
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    skin.inverse_binds[i] = glm::make_mat4(&numbers[16 * i]);
  }
  return skin;
}

std::string target_name(const tinygltf::Mesh& mesh, std::size_t target) {
  if (!mesh.extras.Has("targetNames")) return {};
  const tinygltf::Value& names = mesh.extras.Get("targetNames");
  return target < names.ArrayLen() ? names.Get(static_cast<int>(target)).Get<std::string>() : "";
}

void read_morphs(const tinygltf::Model& model, Views& views, RawAsset& asset) {
  std::vector<std::size_t> target_counts;
  for (const tinygltf::Mesh& mesh : model.meshes) {
    std::size_t& count = target_counts.emplace_back();
    for (const auto& primitive : mesh.primitives) count = std::max(count, primitive.targets.size());
  }
  for (int joint = 0; std::cmp_less(joint, model.nodes.size()); ++joint) {
    const tinygltf::Node& node = model.nodes[joint];
    if (node.mesh == -1) continue;
    const tinygltf::Mesh& mesh = item(model.meshes, node.mesh, "mesh");
    const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
    for (std::size_t target = 0; target < target_counts[node.mesh]; ++target) {
      RawMorph morph{asset.joints[joint].name, target_name(mesh, target),
                     target < weights.size() ? narrow(weights[target]) : 0, joint};
      views.reserve(1, sizeof morph + morph.node.size() + morph.name.size());
      asset.morphs.push_back(std::move(morph));
    }
  }
}

}  // namespace

RawAsset read_nodes(const tinygltf::Model& model, Views& views) {
  RawAsset asset;
  for (const tinygltf::Node& node : model.nodes) {
    asset.joints.push_back(read_joint(node, asset.joints.size(), asset.warnings));
  }
  link_parents(model, asset.joints);
  for (const tinygltf::Skin& skin : model.skins) {
    asset.skins.push_back(read_skin(model, views, skin));
  }
  read_morphs(model, views, asset);
  return asset;
}

}  // namespace segue::gltf
