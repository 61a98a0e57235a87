#include "benchmarks/peer_crowd.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <stdexcept>
#include <utility>

#include <ozz/animation/offline/additive_animation_builder.h>
#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/animation/runtime/skeleton_utils.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>
#include <glm/gtc/type_ptr.hpp>

#include <segue/graph/curve.hpp>

namespace segue::bench {
namespace {

namespace peer = ozz::animation;
using ozz::math::SoaTransform;

void check(bool succeeded) {
  if (!succeeded) throw std::runtime_error{"ozz-animation refused a job"};
}

ozz::math::Transform to_peer(const Transform& transform) {
  const auto& [t, q, s] = transform;
  return {{t.x, t.y, t.z}, {q.x, q.y, q.z, q.w}, {s.x, s.y, s.z}};
}

void add_children(const RawAsset& asset, int parent,
                  peer::offline::RawSkeleton::Joint::Children& children) {
  for (int index = 0; const RawJoint& joint : asset.joints) {
    if (joint.parent == parent) {
      auto& child = children.emplace_back();
      child.name = joint.name.c_str();
      child.transform = to_peer(joint.rest);
      add_children(asset, index, child.children);
    }
    ++index;
  }
}

/// A channel that the clip leaves alone gets one key, at rest.
peer::offline::RawAnimation to_peer(const RawClip& clip, const RawAsset& asset,
                                    std::span<const int> peer_joints) {
  peer::offline::RawAnimation raw;
  raw.duration = std::max(static_cast<float>(clip.duration), 1e-3F);
  raw.tracks.resize(asset.joints.size());
  for (const RawCurve& curve : clip.curves) {
    if (curve.channel == Channel::morph) continue;
    auto& track = raw.tracks[peer_joints[curve.target]];
    for (const float time : curve.times) {
      const glm::vec4 v = sample(curve, time);
      if (curve.channel == Channel::translation)
        track.translations.push_back({time, {v.x, v.y, v.z}});
      if (curve.channel == Channel::rotation)
        track.rotations.push_back({time, {v.x, v.y, v.z, v.w}});
      if (curve.channel == Channel::scale) track.scales.push_back({time, {v.x, v.y, v.z}});
    }
  }
  for (std::size_t joint = 0; joint < asset.joints.size(); ++joint) {
    auto& track = raw.tracks[peer_joints[joint]];
    const ozz::math::Transform rest = to_peer(asset.joints[joint].rest);
    if (track.translations.empty()) track.translations.push_back({0, rest.translation});
    if (track.rotations.empty()) track.rotations.push_back({0, rest.rotation});
    if (track.scales.empty()) track.scales.push_back({0, rest.scale});
  }
  return raw;
}

/// What all characters share of one play.
struct SharedPlay {
  ozz::unique_ptr<peer::Animation> animation;
  std::vector<SoaTransform> sampled;
  std::vector<ozz::math::SimdFloat4> joint_weights;
  float weight = 0;
  bool adds = false;
};

struct OwnPlay {
  peer::SamplingJob::Context cache;
  float ratio = 0;
  float step = 0;
};

}  // namespace

struct PeerCrowd::Parts {
  const RawAsset& asset;
  ozz::unique_ptr<peer::Skeleton> skeleton;
  std::vector<int> peer_joints;  ///< For each of the asset's joints.
  std::vector<SharedPlay> shared;
  std::vector<peer::BlendingJob::Layer> layers;
  std::vector<peer::BlendingJob::Layer> additive_layers;
  std::vector<SoaTransform> blended;
  std::deque<OwnPlay> plays;
  std::vector<ozz::math::Float4x4> matrices;

  [[nodiscard]] ozz::unique_ptr<peer::Animation> compile(const RawClip& clip, bool adds) const {
    peer::offline::RawAnimation raw = to_peer(clip, asset, peer_joints);
    peer::offline::RawAnimation made;
    check(peer::offline::AnimationOptimizer{}(raw, *skeleton, &made));
    if (adds) check(peer::offline::AdditiveAnimationBuilder{}(std::exchange(made, {}), &made));
    peer::offline::AnimationBuilder builder;
    builder.iframe_interval = 10;  // As its own converters do.
    return builder(made);
  }

  /// `share` of each joint's mask, plus `base`.
  [[nodiscard]] std::vector<ozz::math::SimdFloat4> joint_weights(std::span<const float> mask,
                                                                 float share, float base) const {
    std::vector<float> each(4 * blended.size());
    for (std::size_t i = 0; i < mask.size(); ++i) each[peer_joints[i]] = base + share * mask[i];
    std::vector<ozz::math::SimdFloat4> weights(blended.size());
    std::memcpy(weights.data(), each.data(), std::span{each}.size_bytes());
    return weights;
  }

  /// The peer blends all layers at once, so a masked one takes its share from those below.
  void share_plays(const Mix& mix) {
    for (const Layer& layer : mix.layers) {
      const bool adds = layer.style != nullptr && layer.style->mode == LayerMode::add;
      const bool masked = layer.style != nullptr && !layer.style->mask.empty();
      for (SharedPlay& below : std::span{shared}.first(masked ? shared.size() : 0)) {
        below.joint_weights = joint_weights(layer.style->mask, -layer.weight, 1);
      }
      for (const Play& play : layer.plays) {
        shared.push_back({compile(asset.clips[play.curves], adds),
                          blended,
                          {},
                          play.weight * layer.weight,
                          adds});
        if (masked) shared.back().joint_weights = joint_weights(layer.style->mask, 1, 0);
      }
    }
    for (const SharedPlay& play : shared) {
      auto& layer = (play.adds ? additive_layers : layers).emplace_back();
      layer.weight = play.weight;
      layer.transform = ozz::make_span(play.sampled);
      layer.joint_weights = ozz::make_span(play.joint_weights);
    }
  }

  void pose(std::deque<OwnPlay>::iterator& own, ozz::span<ozz::math::Float4x4> output) {
    for (SharedPlay& play : shared) {
      own->ratio += own->step;
      if (own->ratio >= 1) own->ratio -= 1;
      peer::SamplingJob sampling;
      sampling.animation = play.animation.get();
      sampling.context = &own->cache;
      sampling.ratio = own->ratio;
      sampling.output = ozz::make_span(play.sampled);
      check(sampling.Run());
      ++own;
    }
    if (shared.size() > 1) {
      peer::BlendingJob blending;
      blending.layers = ozz::make_span(layers);
      blending.additive_layers = ozz::make_span(additive_layers);
      blending.rest_pose = skeleton->joint_rest_poses();
      blending.output = ozz::make_span(blended);
      check(blending.Run());
    }
    peer::LocalToModelJob to_model;
    to_model.skeleton = skeleton.get();
    to_model.input = ozz::make_span(shared.size() > 1 ? blended : shared[0].sampled);
    to_model.output = output;
    check(to_model.Run());
  }
};

PeerCrowd::PeerCrowd(const RawAsset& asset) : parts_{new Parts{asset}} {
  peer::offline::RawSkeleton raw;
  add_children(asset, -1, raw.roots);
  parts_->skeleton = peer::offline::SkeletonBuilder{}(raw);
  check(parts_->skeleton != nullptr);
  parts_->blended.resize(parts_->skeleton->num_soa_joints());
  for (const RawJoint& joint : asset.joints) {
    parts_->peer_joints.push_back(peer::FindJoint(*parts_->skeleton, joint.name.c_str()));
  }
}

PeerCrowd::~PeerCrowd() = default;

void PeerCrowd::add(const Mix& mix, std::span<const Play> earlier) {
  if (parts_->shared.empty()) parts_->share_plays(mix);
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const float duration = parts_->shared[i].animation->duration();
    OwnPlay& own = parts_->plays.emplace_back();
    own.cache.Resize(parts_->skeleton->num_joints());
    own.ratio = mix.plays[i].time / duration;
    own.step = own.ratio - earlier[i].time / duration;
    if (own.step < 0) own.step += 1;
  }
  parts_->matrices.resize(parts_->matrices.size() + parts_->asset.joints.size());
}

void PeerCrowd::frame() {
  const std::size_t joints = parts_->asset.joints.size();
  auto own = parts_->plays.begin();
  for (std::size_t first = 0; first < parts_->matrices.size(); first += joints) {
    parts_->pose(own, {&parts_->matrices[first], joints});
  }
}

std::vector<glm::mat4> PeerCrowd::matrices(std::size_t character) const {
  std::vector<glm::mat4> result;
  for (const int joint : parts_->peer_joints) {
    const auto& matrix = parts_->matrices[character * parts_->peer_joints.size() + joint];
    std::memcpy(glm::value_ptr(result.emplace_back()), &matrix, sizeof matrix);
  }
  return result;
}

std::size_t PeerCrowd::clip_bytes() const {
  std::size_t bytes = 0;
  for (const RawClip& clip : parts_->asset.clips) bytes += parts_->compile(clip, false)->size();
  return bytes;
}

}  // namespace segue::bench
