#include "take.hpp"

#include <algorithm>

namespace segue::fbx {
namespace {

using namespace importing;

class TakeReader {
 public:
  TakeReader(const Document& document, const Scene& scene, NameList& left_out)
      : document_{document}, scene_{scene}, left_out_{left_out} {}

  Take read(const Object& stack) && {
    take_.name = stack.name;
    read_range(stack);
    for (const Link& layer : document_.select(stack.children, "AnimationLayer")) {
      read_layer(*layer.object);
    }
    return std::move(take_);
  }

 private:
  /// A take that names no range lasts from its first key to its last.
  void read_range(const Object& stack) {
    const Properties properties = stack.properties();
    std::int64_t start = properties.integer("LocalStart", 0);
    std::int64_t stop = properties.integer("LocalStop", 0);
    if (stop < start || (stop == 0 && start == 0)) std::tie(start, stop) = key_range(stack);
    const double ticks = static_cast<double>(stop) - static_cast<double>(start);
    take_.range = {start, checked_duration(ticks / document_.ticks_a_second(), take_.name)};
  }

  [[nodiscard]] std::pair<std::int64_t, std::int64_t> key_range(const Object& stack) const {
    std::vector<std::int64_t> ends;
    for (const Link& layer : document_.select(stack.children, "AnimationLayer")) {
      for (const Link& node : document_.select(layer.object->children, "AnimationCurveNode")) {
        for (const Link& curve : document_.select(node.object->children, "AnimationCurve")) {
          const Record& times = (*curve.object->record)["KeyTime"];
          const auto ticks = read_array<std::int64_t>(times, document_.budget());
          if (!ticks.empty()) ends.insert(ends.end(), {ticks.front(), ticks.back()});
        }
      }
    }
    if (ends.empty()) return {};
    return {std::ranges::min(ends), std::ranges::max(ends)};
  }

  void read_layer(const Object& object) {
    if (object.properties().integer("Mute", 0) != 0 && !take_.layers.empty()) return;
    take_.layers.emplace_back(object, take_.layers.empty(), document_, take_.range);
    for (const Link& node : document_.select(object.children, "AnimationCurveNode")) {
      document_.budget().spend(node.object->parents.size());
      for (const Link& target : node.object->parents) {
        if (!target.property.empty()) read_curve_node(*node.object, target);
      }
    }
  }

  void read_curve_node(const Object& object, const Link& target) {
    const auto add = [&](const glm::dvec3& rest, auto property) {
      CurveNode node{object, rest, document_, take_.range};
      // Exporters list properties that the take leaves as they are.
      if (!node.has_keys() && take_.layers.size() == 1 && node.constants == rest) return;
      property().add(take_.layers.back(), std::move(node));
    };
    const auto joint = scene_.joints.find(target.object);
    const auto morphs = scene_.morphs.find(target.object);
    const std::size_t channel =
        std::ranges::find(node_properties, target.property) - node_properties.begin();
    if (joint != scene_.joints.end() && channel < node_properties.size()) {
      add(scene_.nodes[joint->second].rest()[channel],
          [&]() -> auto& { return take_.nodes[joint->second][channel]; });
    } else if (morphs != scene_.morphs.end() && target.property == "DeformPercent") {
      for (const int morph : morphs->second) {
        add(rest_percent(scene_, morph), [&]() -> auto& { return take_.morphs[morph]; });
      }
    } else if (target.object->kind != "AnimationLayer") {
      const CurveNode node{object, {}, document_, take_.range};
      if (std::ranges::any_of(node.curves, &KeyCurve::varies)) {
        document_.budget().spend(target.object->name.size() + target.property.size());
        left_out_.add(fmt::format("{}.{}", target.object->name, target.property));
      }
    }
  }

  const Document& document_;
  const Scene& scene_;
  NameList& left_out_;
  Take take_;
};

}  // namespace

Take read_take(const Object& stack, const Document& document, const Scene& scene,
               NameList& left_out) {
  return TakeReader{document, scene, left_out}.read(stack);
}

glm::dvec3 rest_percent(const Scene& scene, int morph) {
  return {100 * scene.asset.morphs[morph].rest, 0, 0};
}

}  // namespace segue::fbx
