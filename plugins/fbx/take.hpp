#pragma once

#include <array>
#include <list>
#include <map>
#include <string>

#include "importing/name_list.hpp"
#include "layers.hpp"
#include "scene.hpp"

namespace segue::fbx {

/// Indexed like `NodeValues`.
using NodeAnimation = std::array<LayeredProperty, 3>;

/// One animation stack, with times from its own start.
struct Take {
  std::string name;
  TakeRange range;
  std::list<AnimationLayer> layers;
  std::map<int, NodeAnimation> nodes;     ///< By joint.
  std::map<int, LayeredProperty> morphs;  ///< In percent.
};

/// Adds to `left_out` the animated properties that are neither transforms nor blend shapes.
[[nodiscard]] Take read_take(const Object& stack, const Document& document, const Scene& scene,
                             importing::NameList& left_out);

[[nodiscard]] glm::dvec3 rest_percent(const Scene& scene, int morph);

}  // namespace segue::fbx
