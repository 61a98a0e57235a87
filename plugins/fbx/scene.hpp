#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include <segue/graph/raw_asset.hpp>

#include "importing/name_list.hpp"
#include "node.hpp"

namespace segue::fbx {

/// A file's nodes, skins and morphs.
struct Scene {
  explicit Scene(const Document& document);

  /// The scale of the joint's parent at rest, in its own parent and in the scene.
  [[nodiscard]] glm::dvec3 parent_scale(int joint) const;
  [[nodiscard]] glm::dvec3 scale_above(int joint) const;

  /// Whether the joint, placed with that rotation, would need a shear to have the scale that the
  /// file gives it.
  [[nodiscard]] bool needs_shear(int joint, const glm::dquat& rotation,
                                 const glm::dvec3& parent_scale) const;

  /// The joint and its ancestors, topmost first.
  [[nodiscard]] std::vector<int> lineage(int joint) const;

  /// The translation that puts the last of a `lineage` where the file has it, although its
  /// ancestors lack the shears that they need.
  [[nodiscard]] glm::dvec3 true_translation(std::span<const int> lineage,
                                            const std::function<NodeValues(int)>& values_of) const;

  RawAsset asset;                          ///< Parents come before their children.
  std::vector<Node> nodes;                 ///< By joint.
  std::vector<glm::dvec3> scales;          ///< By joint: in the scene, at rest.
  std::vector<std::vector<int>> children;  ///< By joint.
  std::unordered_map<const Object*, int> joints;
  std::unordered_map<const Object*, std::vector<int>> morphs;  ///< By blend shape channel.
  std::vector<bool> sheared;   ///< By joint: at rest, it or an ancestor needs a shear.
  importing::NameList shears;  ///< The joints that need one, at rest or in a take.
};

}  // namespace segue::fbx
