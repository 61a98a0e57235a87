#include "layers.hpp"

#include <algorithm>

namespace segue::fbx {
namespace {

using namespace importing;
using Mode = AnimationLayer::Mode;

/// A property with a single number has it first, whatever the file calls it.
int component_of(std::string_view name) {
  if (name == "d|Y") return 1;
  return name == "d|Z" ? 2 : 0;
}

double weight_at(const AnimationLayer& layer, double time) {
  const bool animated = !layer.animated_percent.empty();
  return std::clamp((animated ? layer.animated_percent[0].at(time).x : layer.percent) / 100, 0.,
                    1.);
}

glm::dvec3 signed_power(const glm::dvec3& base, double exponent) {
  if (exponent == 0) return glm::dvec3{1};
  return glm::sign(base) * glm::pow(glm::abs(base), glm::dvec3{exponent});
}

glm::dvec3 join_rotations(const glm::dvec3& below, const glm::dvec3& degrees, Mode mode,
                          double weight, EulerOrder order) {
  const glm::dquat lower = from_euler(glm::radians(below), order);
  const glm::dquat upper = from_euler(glm::radians(degrees), order);
  const glm::dquat change = mode == Mode::add ? upper : glm::conjugate(lower) * upper;
  return glm::degrees(to_euler(lower * share_of(change, weight), order));
}

}  // namespace

CurveNode::CurveNode(const Object& object, const glm::dvec3& rest, const Document& document,
                     TakeRange range)
    : constants{rest} {
  const std::vector<Record>& properties = (*object.record)["Properties70"].children;
  document.budget().spend(64 + object.steps);
  for (const Record& property : properties) {
    const std::string_view name = property.value().bytes;
    if (name.starts_with("d|")) constants[component_of(name)] = property.value(4).number;
  }
  for (const Link& link : document.select(object.children, "AnimationCurve")) {
    KeyCurve& curve = curves[component_of(link.property)];
    if (curve.empty()) curve = read_curve(*link.object->record, document, range);
  }
}

glm::dvec3 CurveNode::at(double time) const {
  glm::dvec3 value = constants;
  for (int i = 0; i < 3; ++i) {
    if (!curves[i].empty()) value[i] = curves[i].at(time);
  }
  return value;
}

bool CurveNode::has_keys() const { return !std::ranges::all_of(curves, &KeyCurve::empty); }

AnimationLayer::AnimationLayer(const Object& object, bool is_base, const Document& document,
                               TakeRange range) {
  const Properties properties = object.properties();
  const std::int64_t blend = properties.integer("BlendMode", 0);
  if (is_base || (blend != 0 && blend != 2)) return;
  mode = static_cast<Mode>(blend);
  percent = properties.number("Weight", 100);
  joins_rotations = properties.integer("RotationAccumulationMode", 0) == 0;
  multiplies_scales = properties.integer("ScaleAccumulationMode", 0) == 0;
  for (const Link& link : document.select(object.children, "AnimationCurveNode")) {
    if (link.property != "Weight" || !animated_percent.empty()) continue;
    animated_percent.emplace_back(*link.object, glm::dvec3{percent}, document, range);
  }
}

std::vector<const KeyCurve*> LayeredProperty::curves() const {
  std::vector<const KeyCurve*> curves;
  const auto add_all = [&](const CurveNode& node) {
    for (const KeyCurve& curve : node.curves) {
      if (!curve.empty()) curves.push_back(&curve);
    }
  };
  for (const auto& [layer, node] : parts_) {
    add_all(node);
    std::ranges::for_each(layer->animated_percent, add_all);
  }
  return curves;
}

glm::dvec3 LayeredProperty::at(double time, const glm::dvec3& rest, Channel channel,
                               EulerOrder order) const {
  glm::dvec3 result = rest;
  for (const auto& [layer, node] : parts_) {
    const glm::dvec3 value = node.at(time);
    const double weight = weight_at(*layer, time);
    const double kept = layer->mode == Mode::add ? 1 : 1 - weight;
    if (layer->mode == Mode::replace) {
      result = value;
    } else if (channel == Channel::rotation && layer->joins_rotations) {
      result = join_rotations(result, value, layer->mode, weight, order);
    } else if (channel == Channel::scale && layer->multiplies_scales) {
      result = signed_power(result, kept) * signed_power(value, weight);
    } else {
      result = kept * result + weight * value;
    }
  }
  return result;
}

}  // namespace segue::fbx
