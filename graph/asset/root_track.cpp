#include "asset/root_track.hpp"

#include <algorithm>
#include <numbers>

#include <glm/gtc/quaternion.hpp>

#include <segue/graph/curve.hpp>
#include <segue/graph/portable_math.hpp>

namespace segue {
namespace {

constexpr float samples_a_second = 120;  // For curves that are not straight between their keys.
constexpr float most_samples = 100'000;

bool is_of_joint(const RawCurve& curve, int joint) {
  return curve.channel != Channel::morph && curve.target == joint;
}

bool changes(const RawCurve& curve) {
  const glm::vec4 first = sample(curve, 0);
  const float tolerance = 1e-5F * std::max(1.0F, glm::length(first));
  return std::ranges::any_of(curve.times, [&](float time) {
    const glm::vec4 value = sample(curve, time);
    const bool flipped = curve.channel == Channel::rotation && glm::dot(value, first) < 0;
    return glm::distance(flipped ? -value : value, first) > tolerance;
  });
}

/// A joint and its ancestors as a clip moves them.
class Chain {
 public:
  Chain(const RawAsset& asset, const RawClip& clip, int joint) {
    for (; joint >= 0; joint = asset.joints[joint].parent) {
      Link& link = links_.emplace_back(Link{asset.joints[joint].rest});
      for (const RawCurve& curve : clip.curves) {
        if (is_of_joint(curve, joint)) link.curves.push_back(&curve);
      }
    }
  }

  /// The joint's own transform, or with no time its rest.
  [[nodiscard]] Transform local(std::optional<float> time) const { return local(0, time); }

  [[nodiscard]] glm::mat4 parent(std::optional<float> time) const {
    glm::mat4 matrix{1};
    for (std::size_t i = 1; i < links_.size(); ++i) matrix = to_matrix(local(i, time)) * matrix;
    return matrix;
  }

  [[nodiscard]] glm::vec3 position(std::optional<float> time) const {
    return parent(time) * glm::vec4{local(time).translation, 1};
  }

  /// Times between which the joint moves near enough in a straight line.
  [[nodiscard]] std::vector<float> times(float duration, bool yaw) const {
    std::vector<float> times{0, duration};
    bool curved = yaw;
    for (const Link& link : links_) {
      for (const RawCurve* curve : link.curves) {
        if (!changes(*curve)) continue;
        curved |= curve->interpolation == Interpolation::cubic || &link != &links_.front();
        for (const float time : curve->times) {
          times.push_back(std::clamp(time, 0.0F, duration));
          if (curve->interpolation == Interpolation::step) {
            times.push_back(std::nextafter(times.back(), 0.0F));
          }
        }
      }
    }
    const int count =
        curved ? static_cast<int>(std::min(duration * samples_a_second, most_samples)) : 0;
    for (int i = 1; i < count; ++i) {
      times.push_back(duration * static_cast<float>(i) / static_cast<float>(count));
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
  }

 private:
  struct Link {
    Transform rest;
    std::vector<const RawCurve*> curves;
  };

  [[nodiscard]] Transform local(std::size_t i, std::optional<float> time) const {
    Transform transform = links_[i].rest;
    if (!time) return transform;
    for (const RawCurve* curve : links_[i].curves) apply(*curve, *time, transform);
    return transform;
  }

  std::vector<Link> links_;
};

/// How far the rest pose reaches from the scene's origin.
float rig_size(const RawAsset& asset) {
  std::vector<glm::mat4> matrices;
  float size = 0;
  for (const RawJoint& joint : asset.joints) {
    const glm::mat4 local = to_matrix(joint.rest);
    matrices.push_back(joint.parent < 0 ? local : matrices[joint.parent] * local);
    size = std::max(size, glm::length(glm::vec3{matrices.back()[3]}));
  }
  return size;
}

/// The scene's up, as a direction in the frame `parent`. A mirrored frame turns the other way.
glm::vec3 up_in(const glm::mat4& parent) {
  const glm::mat3 axes{parent};
  return glm::normalize(glm::inverse(axes)[1]) * (glm::determinant(axes) < 0 ? -1.0F : 1.0F);
}

glm::quat turn_about(const glm::vec3& axis, float angle) {
  return {static_cast<float>(portable::cos(angle / 2)),
          axis * static_cast<float>(portable::sin(angle / 2))};
}

void replace_curve(RawClip& clip, RawCurve curve) {
  std::erase_if(clip.curves, [&](const RawCurve& old) {
    return old.target == curve.target && old.channel == curve.channel;
  });
  clip.curves.push_back(std::move(curve));
}

}  // namespace

glm::dvec4 RootTrack::at(double phase) const {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(phases, phase) - phases.begin());
  if (next == 0) return places.front();
  if (next == phases.size()) return places.back();
  const double u =
      (phase - phases[next - 1]) / (static_cast<double>(phases[next]) - phases[next - 1]);
  return glm::mix(glm::dvec4{places[next - 1]}, glm::dvec4{places[next]}, u);
}

std::optional<int> moving_root(const RawAsset& asset, const RawClip& clip) {
  std::vector<int> depths;
  depths.reserve(asset.joints.size());
  std::vector<int> descendants(asset.joints.size());
  for (const RawJoint& joint : asset.joints) {
    depths.push_back(joint.parent < 0 ? 0 : depths[joint.parent] + 1);
  }
  for (std::size_t i = asset.joints.size(); i-- > 0;) {
    if (const int parent = asset.joints[i].parent; parent >= 0) {
      descendants[parent] += descendants[i] + 1;
    }
  }
  // Of a hip and a lone IK handle beside it, the hip is the root.
  const auto rank = [&](int joint) { return std::pair{depths[joint], -descendants[joint]}; };
  std::optional<int> root;
  for (const RawCurve& curve : clip.curves) {
    const bool moves = curve.channel == Channel::translation || curve.channel == Channel::rotation;
    if (moves && (!root || rank(curve.target) < rank(*root)) && changes(curve)) root = curve.target;
  }
  return root;
}

RootTrack pin_root(const RawAsset& asset, RawClip& clip, int root, bool yaw) {
  const Chain chain{asset, clip, root};
  const glm::vec3 rest = chain.position(std::nullopt);
  const bool keeps_height = std::max(rest.y, chain.position(0.0F).y) > 0.01F * rig_size(asset);
  const glm::quat first = chain.local(0.0F).rotation;
  const auto duration = static_cast<float>(clip.duration);

  RootTrack track{.turns = yaw};
  RawCurve translation{root, Channel::translation, Interpolation::linear,
                       chain.times(duration, yaw)};
  RawCurve rotation{root, Channel::rotation, Interpolation::linear, translation.times};
  float heading = 0;
  for (const float time : translation.times) {
    const glm::mat4 parent = chain.parent(time);
    const glm::vec3 position = chain.position(time);
    const glm::vec3 pinned{rest.x, keeps_height ? position.y : rest.y, rest.z};
    Transform local = chain.local(time);
    // A parent that is scaled to nothing has no frame to pin the root in.
    if (std::abs(glm::determinant(glm::mat3{parent})) > 1e-20F) {
      local.translation = glm::inverse(parent) * glm::vec4{pinned, 1};
      const glm::vec3 up = up_in(parent);
      const glm::quat turn = local.rotation * glm::conjugate(first);
      const float along_up = glm::dot(glm::vec3{turn.x, turn.y, turn.z}, up);
      const auto twist = static_cast<float>(2 * portable::atan2(along_up, turn.w));
      if (yaw) heading += std::remainder(twist - heading, 2 * std::numbers::pi_v<float>);
      local.rotation = turn_about(up, -heading) * local.rotation;
    }
    translation.values.emplace_back(local.translation, 0);
    rotation.values.emplace_back(local.rotation.x, local.rotation.y, local.rotation.z,
                                 local.rotation.w);

    // Where the character's origin has to be for the pinned root to land where the clip puts it.
    const glm::vec3 origin = position - turn_about({0, 1, 0}, heading) * pinned;
    track.phases.push_back(duration > 0 ? time / duration : 0);
    track.places.emplace_back(origin, heading);
  }
  replace_curve(clip, std::move(translation));
  if (yaw) replace_curve(clip, std::move(rotation));
  return track;
}

}  // namespace segue
