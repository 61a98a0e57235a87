#include "pose/plain_pose.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <glm/gtc/quaternion.hpp>

#include <segue/graph/curve.hpp>

namespace segue::test {
namespace {

glm::quat quat_of(const glm::vec4& v) { return {v.w, v.x, v.y, v.z}; }
glm::vec4 vec_of(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }

glm::vec4 between(Channel channel, const glm::vec4& a, const glm::vec4& b, float t) {
  if (channel != Channel::rotation) return glm::mix(a, b, t);
  return vec_of(glm::normalize(glm::slerp(quat_of(a), quat_of(b), t)));
}

/// One channel of one joint or morph.
struct Track {
  Channel channel;
  int target;
  glm::vec4 rest;
};

using CurveIndex = std::map<std::tuple<std::uint32_t, Channel, int>, const RawCurve*>;

glm::vec4 play_over(const glm::vec4& below, const Track& track, const RawCurve& curve, float time,
                    const LayerStyle& style) {
  const bool morph = track.channel == Channel::morph;
  const auto& modes = morph ? style.morph_modes : style.joint_modes;
  const LayerMode mode = modes.empty() ? style.mode : modes[track.target];
  if (mode == LayerMode::none || (style.skips_single_keys && curve.times.size() == 1)) return below;
  const glm::vec4 value = sample(curve, time);
  if (mode == LayerMode::multiply && morph) return below * style.rate * (value - track.rest);
  if (mode != LayerMode::add) return between(track.channel, track.rest, value, style.rate);

  const glm::vec4 from = style.reference == LayerReference::rest ? track.rest : sample(curve, 0);
  if (track.channel != Channel::rotation) return below + style.rate * (value - from);
  const glm::quat change = quat_of(value) * glm::inverse(quat_of(from));
  return vec_of(glm::slerp(glm::quat{1, 0, 0, 0}, change, style.rate) * quat_of(below));
}

glm::vec4 evaluate(const Track& track, std::span<const Layer> layers, const CurveIndex& curves) {
  const LayerStyle default_style;
  glm::vec4 below = track.rest;
  for (const Layer& layer : layers) {
    const LayerStyle& style = layer.style != nullptr ? *layer.style : default_style;
    glm::vec4 mean = below;
    float total = 0;
    for (const Play& play : layer.plays) {
      if (play.weight <= 0) continue;
      const auto curve = curves.find({play.curves, track.channel, track.target});
      const glm::vec4 value =
          curve == curves.end() ? below : play_over(below, track, *curve->second, play.time, style);
      total += play.weight;
      mean =
          total == play.weight ? value : between(track.channel, mean, value, play.weight / total);
    }
    float share = layer.morph_weight;
    if (track.channel != Channel::morph) {
      share = layer.weight * (style.mask.empty() ? 1 : style.mask[track.target]);
    }
    share *= std::min(total, 1.0F);
    below = share == 1 ? mean : between(track.channel, below, mean, share);
  }
  return below;
}

}  // namespace

PlainPose plain_pose(const RawAsset& asset, std::span<const Layer> layers) {
  CurveIndex curves;
  for (const Layer& layer : layers) {
    for (const Play& play : layer.plays) {
      for (const RawCurve& curve : asset.clips[play.curves].curves) {
        curves[{play.curves, curve.channel, curve.target}] = &curve;
      }
    }
  }
  PlainPose pose;
  for (int index = 0; const RawJoint& joint : asset.joints) {
    const auto& [translation, rotation, scale] = joint.rest;
    pose.joints.push_back(
        {evaluate({Channel::translation, index, {translation, 0}}, layers, curves),
         quat_of(evaluate({Channel::rotation, index, vec_of(rotation)}, layers, curves)),
         evaluate({Channel::scale, index, {scale, 0}}, layers, curves)});
    ++index;
  }
  for (int index = 0; const RawMorph& morph : asset.morphs) {
    pose.morphs.push_back(
        evaluate({Channel::morph, index++, glm::vec4{morph.rest}}, layers, curves).x);
  }
  return pose;
}

std::vector<glm::mat4> plain_matrices(const RawAsset& asset, std::span<const Transform> local) {
  std::vector<glm::mat4> matrices;
  for (const RawJoint& joint : asset.joints) {
    const glm::mat4 own = to_matrix(local[matrices.size()]);
    matrices.push_back(joint.parent < 0 ? own : matrices[joint.parent] * own);
  }
  return matrices;
}

float extent(std::span<const glm::mat4> matrices) {
  glm::vec4 low = matrices.front()[3];
  glm::vec4 high = low;
  for (const glm::mat4& matrix : matrices) {
    low = glm::min(low, matrix[3]);
    high = glm::max(high, matrix[3]);
  }
  return glm::distance(low, high);
}

float worse(float a, float b) { return std::isnan(a) || a > b ? a : b; }

float worst_difference(std::span<const float> a, std::span<const float> b) {
  float worst = 0;
  for (std::size_t i = 0; i < a.size(); ++i) worst = worse(worst, std::abs(a[i] - b[i]));
  return worst;
}

float worst_distance(std::span<const glm::mat4> a, std::span<const glm::mat4> b) {
  float worst = 0;
  for (std::size_t i = 0; i < a.size(); ++i) worst = worse(worst, glm::distance(a[i][3], b[i][3]));
  return worst;
}

float worst_axis(std::span<const glm::mat4> a, std::span<const glm::mat4> b) {
  float worst = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      const float length = std::max(1.0F, glm::length(a[i][axis]));
      worst = worse(worst, glm::distance(a[i][axis], b[i][axis]) / length);
    }
  }
  return worst;
}

float radians_between(const glm::quat& a, const glm::quat& b) {
  const glm::quat change = a * glm::inverse(b);
  return 2 * std::atan2(glm::length(glm::vec3{vec_of(change)}), std::abs(change.w));
}

}  // namespace segue::test
