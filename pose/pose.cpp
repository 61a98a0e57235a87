#include <segue/pose/pose.hpp>

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include <segue/graph/curve.hpp>

#include "rig_data.hpp"

namespace segue {
namespace {

PoseStatus check(const Rig& rig, const Mix& mix, std::size_t size, std::size_t needed) {
  for (const Layer& layer : mix.layers) {
    for (const Play& play : layer.plays) {
      if (play.curves >= rig.clip_count()) return PoseStatus::unknown_clip;
    }
  }
  return size < needed ? PoseStatus::short_span : PoseStatus::ok;
}

/// Calls `blend(curve, time, share)` so that each layer ends as the weighted mean of its plays.
template <class Blend>
void for_each_curve(const Rig& rig, const Mix& mix, Blend blend) {
  for (const Layer& layer : mix.layers) {
    float sum = 1;
    for (const Play& play : layer.plays) sum -= play.weight * layer.weight;
    sum = std::max(sum, 0.0F);
    for (const Play& play : layer.plays) {
      const float weight = play.weight * layer.weight;
      if (weight <= 0) continue;
      sum += weight;
      for (const RawCurve& curve : rig.data().asset.clips[play.curves].curves) {
        blend(curve, play.time, weight / sum);
      }
    }
  }
}

}  // namespace

PoseStatus evaluate_local_pose(const Rig& rig, const Mix& mix, std::span<Transform> transforms) {
  const PoseStatus status = check(rig, mix, transforms.size(), rig.joint_count());
  if (status != PoseStatus::ok) return status;
  std::ranges::transform(rig.joints(), transforms.begin(), &RawJoint::rest);
  for_each_curve(rig, mix, [&](const RawCurve& curve, float time, float share) {
    if (curve.channel == Channel::morph) return;
    Transform& below = transforms[curve.target];
    Transform played = below;
    apply(curve, time, played);
    below = {glm::mix(below.translation, played.translation, share),
             glm::slerp(below.rotation, played.rotation, share),
             glm::mix(below.scale, played.scale, share)};
  });
  return status;
}

PoseStatus evaluate_pose(const Rig& rig, const Mix& mix, std::span<glm::mat4> matrices) {
  const PoseStatus status = check(rig, mix, matrices.size(), rig.joint_count());
  if (status != PoseStatus::ok) return status;
  std::vector<Transform> local(rig.joint_count());
  evaluate_local_pose(rig, mix, local);
  for (std::size_t joint = 0; joint < local.size(); ++joint) {
    const int parent = rig.joints()[joint].parent;
    matrices[joint] = (parent < 0 ? glm::mat4{1} : matrices[parent]) * to_matrix(local[joint]);
  }
  return status;
}

PoseStatus evaluate_skinning(const Rig& rig, const Mix& mix, std::size_t skin,
                             std::span<glm::mat4> matrices) {
  if (skin >= rig.skins().size()) return PoseStatus::unknown_skin;
  const RawSkin& binds = rig.skins()[skin];
  const PoseStatus status = check(rig, mix, matrices.size(), binds.joints.size());
  if (status != PoseStatus::ok) return status;
  std::vector<glm::mat4> model(rig.joint_count());
  evaluate_pose(rig, mix, model);
  for (std::size_t i = 0; i < binds.joints.size(); ++i) {
    matrices[i] = model[binds.joints[i]] * binds.inverse_binds[i];
  }
  return status;
}

PoseStatus evaluate_morphs(const Rig& rig, const Mix& mix, std::span<float> weights) {
  const PoseStatus status = check(rig, mix, weights.size(), rig.morphs().size());
  if (status != PoseStatus::ok) return status;
  std::ranges::transform(rig.morphs(), weights.begin(), &RawMorph::rest);
  for_each_curve(rig, mix, [&](const RawCurve& curve, float time, float share) {
    if (curve.channel != Channel::morph) return;
    weights[curve.target] = glm::mix(weights[curve.target], sample(curve, time).x, share);
  });
  return status;
}

}  // namespace segue
