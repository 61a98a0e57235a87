#include "clip.hpp"

#include <algorithm>
#include <set>

#include "importing/fit.hpp"

namespace segue::fbx {
namespace {

using namespace importing;

class TakeFitter {
 public:
  TakeFitter(const Take& take, Scene& scene, Budget& budget)
      : take_{take},
        scene_{scene},
        budget_{budget},
        clip_{.name = take.name, .duration = take.range.duration} {}

  RawClip fit_all() && {
    for (const auto& [joint, animation] : take_.nodes) pending_.insert(joint);
    while (!pending_.empty()) fit_node(pending_.extract(pending_.begin()).value());
    for (const auto& [morph, property] : take_.morphs) fit_morph(morph, property);
    return std::move(clip_);
  }

 private:
  [[nodiscard]] const NodeAnimation& animation_of(int joint) const {
    const auto found = take_.nodes.find(joint);
    return found == take_.nodes.end() ? still_ : found->second;
  }

  [[nodiscard]] NodeValues values_of(int joint, const NodeAnimation& animation, double time) const {
    const Node& node = scene_.nodes[joint];
    NodeValues values;
    for (std::size_t i = 0; i < values.size(); ++i) {
      budget_.spend(animation[i].layers());
      values[i] = animation[i].at(time, node.rest()[i], static_cast<Channel>(i), node.order());
    }
    return values;
  }

  void add_knots(const LayeredProperty& property, Quantity quantity, std::vector<double>& knots) {
    for (const KeyCurve* curve : property.curves()) {
      curve->add_knots(clip_.duration, quantity, knots, budget_);
    }
  }

  void add_knots(const NodeAnimation& animation, std::vector<double>& knots) {
    add_knots(animation[0], Quantity::plain, knots);
    add_knots(animation[1], Quantity::degrees, knots);
    add_knots(animation[2], Quantity::plain, knots);
  }

  /// Parents come first, since what a joint's curves need depends on what its parent's lack.
  void fit_node(int joint) {
    const NodeAnimation& animation = animation_of(joint);
    const int parent = scene_.asset.joints[joint].parent;
    const bool under_shear = parent >= 0 && (scene_.sheared[parent] || sheared_.contains(parent));
    const std::array targets = joint_targets(scene_.asset, joint, scene_.scale_above(joint));
    std::vector<RawCurve> curves = fit_local(joint, targets);
    if (under_shear) {
      curves[0] = fit_true_translation(joint, targets[0]);
      sheared_.insert(joint);
    }

    // A clip leaves alone the channels that the take has no keys for, unless others move them.
    const Transform& rest = scene_.asset.joints[joint].rest;
    const std::array<glm::vec3, 3> rests{rest.translation, {}, rest.scale};
    for (std::size_t i = 0; i < curves.size(); ++i) {
      const auto moved = [&](const glm::vec4& value) {
        return i != 1 && glm::distance(glm::vec3{value}, rests[i]) > targets[i].tolerance;
      };
      if (animation[i].empty() && std::ranges::none_of(curves[i].values, moved)) continue;
      clip_.curves.push_back(std::move(curves[i]));
    }

    budget_.spend(scene_.children[joint].size());
    for (const int child : scene_.children[joint]) {
      const bool rescaled = !animation[2].empty() && scene_.nodes[child].depends_on_parent_scale();
      if (rescaled || sheared_.contains(joint)) pending_.insert(child);
    }
  }

  std::vector<RawCurve> fit_local(int joint, std::span<const FitTarget> targets) {
    const Node& node = scene_.nodes[joint];
    const NodeAnimation& animation = animation_of(joint);
    const int parent = node.depends_on_parent_scale() ? scene_.asset.joints[joint].parent : -1;
    const LayeredProperty& parent_scaling = animation_of(parent)[2];
    std::vector<double> knots;
    add_knots(animation, knots);
    add_knots(parent_scaling, Quantity::plain, knots);
    const auto evaluate = [&](double time, std::span<glm::dvec4> values) {
      budget_.spend(parent_scaling.layers());
      const glm::dvec3 parent_scale =
          parent_scaling.at(time, scene_.parent_scale(joint), Channel::scale);
      const Local local = node.place(values_of(joint, animation, time), parent_scale);
      if (scene_.needs_shear(joint, local.rotation, parent_scale) &&
          sheared_.insert(joint).second) {
        budget_.spend(scene_.asset.joints[joint].name.size());
        scene_.shears.add(scene_.asset.joints[joint].name);
      }
      values[0] = {local.translation, 0};
      values[1] = to_xyzw(local.rotation);
      values[2] = {local.scale, 0};
    };
    return fit_curves(targets, std::move(knots), evaluate, budget_);
  }

  RawCurve fit_true_translation(int joint, const FitTarget& target) {
    const std::vector<int> lineage = scene_.lineage(joint);
    std::vector<double> knots;
    for (const int ancestor : lineage) add_knots(animation_of(ancestor), knots);
    const auto evaluate = [&](double time) {
      budget_.spend(4 * lineage.size());
      const auto values = [&](int ancestor) {
        return values_of(ancestor, animation_of(ancestor), time);
      };
      return glm::dvec4{scene_.true_translation(lineage, values), 0};
    };
    return fit_curve(target, std::move(knots), evaluate, budget_);
  }

  void fit_morph(int morph, const LayeredProperty& property) {
    std::vector<double> knots;
    add_knots(property, Quantity::plain, knots);
    const auto evaluate = [&](double time) {
      budget_.spend(property.layers());
      const double percent = property.at(time, rest_percent(scene_, morph), Channel::morph).x;
      return glm::dvec4{percent / 100, 0, 0, 0};
    };
    clip_.curves.push_back(fit_curve(morph_target(morph), std::move(knots), evaluate, budget_));
  }

  const Take& take_;
  Scene& scene_;
  Budget& budget_;
  RawClip clip_;
  NodeAnimation still_;
  std::set<int> pending_;
  std::set<int> sheared_;  ///< In this take, it or an ancestor needs a shear.
};

}  // namespace

RawClip fit_take(const Take& take, Scene& scene, Budget& budget) {
  return TakeFitter{take, scene, budget}.fit_all();
}

}  // namespace segue::fbx
