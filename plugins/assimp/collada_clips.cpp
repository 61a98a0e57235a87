#include "collada_clips.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <set>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <segue/graph/curve.hpp>

#include "collada_sampler.hpp"
#include "importing/fit.hpp"
#include "importing/rotations.hpp"
#include "scene.hpp"

namespace segue::assimp {
namespace {

using namespace importing;

/// What a channel's target names: an element that holds numbers, and the first that it drives.
struct Address {
  Element element;
  std::size_t first = 0;
};

/// Reads `id/sid`, `id/sid.X`, `id(2)` or `id/sid(3)(0)`, which is a column and a row.
Address resolve(const ColladaDocument& document, std::string_view target) {
  std::size_t first = 0;
  for (bool row = target.find(")(") != std::string_view::npos; target.ends_with(')'); row = false) {
    const std::size_t open = std::min(target.rfind('('), target.size() - 1);
    std::uint16_t index = 0;
    std::from_chars(target.data() + open + 1, target.data() + target.size(), index);
    first += std::size_t{index} * (row ? 4 : 1);
    target = target.substr(0, open);
  }
  const std::size_t slash = target.rfind('/');
  if (slash == std::string_view::npos) return {document.find(target), first};
  for (std::size_t index = 0; const std::string_view member : {".X", ".Y", ".Z", ".ANGLE"}) {
    if (target.ends_with(member)) {
      target.remove_suffix(member.size());
      first = index;
    }
    ++index;
  }
  const std::string sid{target.substr(slash + 1)};
  const Element owner = document.find(target.substr(0, target.find('/')));
  return {owner.find_node([&](Element child) { return child.attribute("sid").value() == sid; }),
          first};
}

/// One of the elements whose product is a node's transform.
struct Step {
  enum Kind : std::uint8_t { translate, rotate, scale, matrix };

  Element element;
  Kind kind = translate;
  std::vector<double> numbers;

  [[nodiscard]] glm::dmat4 to_matrix() const {
    const glm::dmat4 one{1};
    const glm::dvec3 vector = glm::make_vec3(numbers.data());
    if (kind == translate) return glm::translate(one, vector);
    if (kind == scale) return glm::scale(one, vector);
    if (kind == matrix) return glm::transpose(glm::make_mat4(numbers.data()));
    return vector == glm::dvec3{0} ? one : glm::rotate(one, glm::radians(numbers[3]), vector);
  }
};

/// Nothing if the node is placed by `lookat` or `skew`.
std::optional<std::vector<Step>> read_steps(Element node) {
  constexpr std::array<std::string_view, 4> names{"translate", "rotate", "scale", "matrix"};
  constexpr std::array<std::size_t, 4> sizes{3, 4, 3, 16};
  if (!node.child("lookat").empty() || !node.child("skew").empty()) return std::nullopt;
  std::vector<Step> steps;
  for (const Element element : node.children()) {
    const std::size_t kind = std::ranges::find(names, element.name()) - names.begin();
    if (kind == names.size()) continue;
    steps.push_back({element, static_cast<Step::Kind>(kind), numbers_in(element)});
    if (steps.back().numbers.size() == sizes[kind]) continue;
    refuse("<{}> of \"{}\" needs {} numbers", names[kind], name_of(node), sizes[kind]);
  }
  return steps;
}

struct Drive {
  std::string_view target;
  Address address;
  Sampler sampler;
};

struct ClipSource {
  std::string name;
  std::vector<Element> channels;
  double start = 0;
  std::optional<double> end;
};

void add_channels(Element animation, std::vector<Element>& channels) {
  for (const Element channel : animation.children("channel")) channels.push_back(channel);
  for (const Element inner : animation.children("animation")) add_channels(inner, channels);
}

/// Without a list of clips all animations play together, unless they vie for one target.
std::vector<ClipSource> find_clips(const ColladaDocument& document) {
  std::vector<ClipSource> clips;
  for (const auto& found : document.root().select_nodes("library_animation_clips/animation_clip")) {
    const Element element = found.node();
    ClipSource& clip = clips.emplace_back(ClipSource{name_of(element)});
    clip.start = element.attribute("start").as_double();
    if (element.attribute("end").as_double() > clip.start) {
      clip.end = element.attribute("end").as_double();
    }
    for (const Element instance : element.children("instance_animation")) {
      add_channels(document.find(instance.attribute("url").value()), clip.channels);
    }
  }
  if (!clips.empty()) return clips;

  ClipSource whole;
  for (const auto& found : document.root().select_nodes("library_animations/animation")) {
    add_channels(found.node(), clips.emplace_back(ClipSource{name_of(found.node())}).channels);
    add_channels(found.node(), whole.channels);
  }
  std::set<std::string_view> targets;
  for (const Element channel : whole.channels) targets.insert(channel.attribute("target").value());
  return clips.size() == 1 || targets.size() < whole.channels.size() ? clips : std::vector{whole};
}

class ClipFitter {
 public:
  ClipFitter(const ColladaDocument& document, const ColladaTargets& targets, RawAsset& asset,
             Budget& budget)
      : document_{document}, targets_{targets}, asset_{asset}, budget_{budget} {}

  void add(const ClipSource& source) {
    RawClip clip{.name = source.name};
    std::map<Element, std::vector<Drive>> by_owner;
    for (const Element channel : source.channels) {
      const std::string_view target = channel.attribute("target").value();
      Drive drive{
          target, resolve(document_, target), {document_, channel, source.start, interpolations_}};
      if (drive.sampler.curves.empty()) continue;
      clip.duration = std::max(clip.duration, drive.sampler.curves[0].last_time());
      const Element element = drive.address.element;
      const Element owner = targets_.morphs.contains(element) ? element : element.parent();
      by_owner[owner].push_back(std::move(drive));
    }
    clip.duration =
        checked_duration(source.end ? *source.end - source.start : clip.duration, clip.name);
    for (const auto& [owner, drives] : by_owner) {
      if (targets_.morphs.contains(owner)) {
        for (const Drive& drive : drives) fit_morphs(drive, clip);
      } else {
        fit_node(owner, drives, clip);
      }
    }
    if (!clip.curves.empty()) asset_.clips.push_back(std::move(clip));
  }

  void warn() const {
    left_out_.warn(asset_.warnings, "the animation of these targets is left out");
    interpolations_.warn(asset_.warnings, "these interpolations are played as linear");
    sheared_.warn(asset_.warnings, "shear is left out for");
  }

 private:
  void fit_morphs(const Drive& drive, RawClip& clip) {
    std::vector<double> knots;
    for (const KeyCurve& curve : drive.sampler.curves) {
      curve.add_knots(clip.duration, Quantity::plain, knots, budget_);
    }
    const auto [begin, end] = targets_.morphs.equal_range(drive.address.element);
    for (const auto& [weights, morphs] : std::ranges::subrange(begin, end)) {
      if (drive.address.first + drive.sampler.size() > morphs.size() ||
          !drive.sampler.matrices.empty()) {
        return left_out_.add(drive.target);
      }
      for (std::size_t i = drive.address.first; const KeyCurve& curve : drive.sampler.curves) {
        const auto evaluate = [&](double time) { return glm::dvec4{curve.at(time), 0, 0, 0}; };
        clip.curves.push_back(fit_curve(morph_target(morphs[i++]), knots, evaluate, budget_));
      }
    }
  }

  void fit_node(Element node, const std::vector<Drive>& drives, RawClip& clip) {
    const auto [begin, end] = targets_.joints.equal_range(node);
    std::vector<Step> steps = read_steps(node).value_or(std::vector<Step>{});
    std::vector<std::pair<const Sampler*, double*>> writers;
    std::vector<double> knots;
    for (const auto& [target, address, sampler] : drives) {
      const auto step = std::ranges::find(steps, address.element, &Step::element);
      if (begin == end || step == steps.end() ||
          address.first + sampler.size() > step->numbers.size()) {
        left_out_.add(target);
        continue;
      }
      writers.emplace_back(&sampler, &step->numbers[address.first]);
      const Quantity quantity = step->kind == Step::rotate ? Quantity::degrees : Quantity::plain;
      for (const KeyCurve& curve : sampler.curves) {
        curve.add_knots(clip.duration, quantity, knots, budget_);
      }
    }
    if (writers.empty()) return;

    const auto evaluate = [&](double time, std::span<glm::dvec4> values) {
      budget_.spend(steps.size() + writers.size());
      for (const auto& [sampler, numbers] : writers) sampler->write(time, numbers);
      const Transform local = product_of(steps, node);
      values[0] = {local.translation, 0};
      values[1] = to_xyzw(local.rotation);
      values[2] = {local.scale, 0};
    };
    for (const auto& [element, joint] : std::ranges::subrange(begin, end)) {
      for (RawCurve& curve : fit_curves(targets_of(joint), knots, evaluate, budget_)) {
        clip.curves.push_back(std::move(curve));
      }
    }
  }

  Transform product_of(const std::vector<Step>& steps, Element node) {
    glm::dmat4 product{1};
    for (const Step& step : steps) product *= step.to_matrix();
    const Transform local = decompose(product);
    const glm::mat4 lost = glm::mat4{product} - to_matrix(local);
    const float shear = glm::length(lost[0]) + glm::length(lost[1]) + glm::length(lost[2]);
    if (shear > 1e-3F * glm::length(local.scale)) sheared_.add(name_of(node));
    return local;
  }

  [[nodiscard]] std::array<FitTarget, 3> targets_of(int joint) const {
    glm::dvec3 above{1};
    for (int up = asset_.joints[joint].parent; up >= 0; up = asset_.joints[up].parent) {
      above *= asset_.joints[up].rest.scale;
    }
    return joint_targets(asset_, joint, above);
  }

  const ColladaDocument& document_;
  const ColladaTargets& targets_;
  RawAsset& asset_;
  Budget& budget_;
  NameList left_out_;
  NameList interpolations_;
  NameList sheared_;
};

}  // namespace

void add_clips(const ColladaDocument& document, const ColladaTargets& targets, RawAsset& asset,
               Budget& budget) {
  ClipFitter fitter{document, targets, asset, budget};
  for (const ClipSource& source : find_clips(document)) fitter.add(source);
  fitter.warn();
}

}  // namespace segue::assimp
