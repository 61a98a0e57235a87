#include "take.hpp"

#include <algorithm>

namespace segue::fbx {
namespace {

using namespace importing;

class TakeReader {
 public:
  TakeReader(const Document& document, const Scene& scene, Omissions& omissions)
      : document_{document}, scene_{scene}, omissions_{omissions} {}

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
    start_ = properties.integer("LocalStart", 0);
    std::int64_t stop = properties.integer("LocalStop", 0);
    if (stop < start_ || (stop == 0 && start_ == 0)) std::tie(start_, stop) = key_range(stack);
    const double ticks = static_cast<double>(stop) - static_cast<double>(start_);
    take_.duration = checked_duration(ticks / document_.ticks_a_second(), take_.name);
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
    take_.layers.emplace_back(object, take_.layers.empty(), document_, start_);
    for (const Link& node : document_.select(object.children, "AnimationCurveNode")) {
      document_.budget().spend(node.object->parents.size());
      for (const Link& target : node.object->parents) {
        if (!target.property.empty()) read_curve_node(*node.object, target);
      }
    }
  }

  void read_curve_node(const Object& object, const Link& target) {
    const auto add = [&](const glm::dvec3& rest, auto property) {
      CurveNode node{object, rest, document_, start_};
      // Exporters list properties that the take leaves as they are.
      if (!node.has_keys() && take_.layers.size() == 1 && node.constants == rest) return;
      if (node.extrapolates_within(take_.duration))
        omissions_.extrapolated.add(target.object->name);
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
      const CurveNode node{object, {}, document_, start_};
      if (std::ranges::any_of(node.curves, &KeyCurve::varies)) {
        omissions_.properties.add(fmt::format("{}.{}", target.object->name, target.property));
      }
    }
  }

  const Document& document_;
  const Scene& scene_;
  Omissions& omissions_;
  Take take_;
  std::int64_t start_ = 0;
};

}  // namespace

Take read_take(const Object& stack, const Document& document, const Scene& scene,
               Omissions& omissions) {
  return TakeReader{document, scene, omissions}.read(stack);
}

glm::dvec3 rest_percent(const Scene& scene, int morph) {
  return {100 * scene.asset.morphs[morph].rest, 0, 0};
}

}  // namespace segue::fbx
