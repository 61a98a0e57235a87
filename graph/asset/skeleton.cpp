#include "asset/skeleton.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace segue {
namespace {

constexpr int never = std::numeric_limits<int>::max();

}  // namespace

SkeletonChoice::SkeletonChoice(const RawAsset& asset)
    : asset_{asset}, children_(asset.joints.size() + 1), chosen_in_(asset.joints.size(), never) {
  for (int node = 0; std::cmp_less(node, asset.joints.size()); ++node) {
    children_[asset.joints[node].parent + 1].push_back(node);
  }
  for (const RawSkin& skin : asset.skins) {
    for (const int joint : skin.joints) choose(joint);
  }
  add(asset.clips);
}

void SkeletonChoice::choose(int node) {
  for (; node >= 0 && chosen_in_[node] == never; node = asset_.joints[node].parent) {
    chosen_in_[node] = round_;
  }
}

void SkeletonChoice::add(std::span<const RawClip> clips) {
  for (const RawClip& clip : clips) {
    for (const RawCurve& curve : clip.curves) {
      choose(curve.channel == Channel::morph ? asset_.morphs[curve.target].joint : curve.target);
    }
  }
  std::vector<int> by_depth = children_[0];
  for (std::size_t next = 0; next < by_depth.size(); ++next) {
    const int node = by_depth[next];
    if (chosen_in_[node] == never) continue;
    if (chosen_in_[node] == round_) order_.push_back(node);
    by_depth.insert(by_depth.end(), children_[node + 1].begin(), children_[node + 1].end());
  }
  ++round_;
}

std::vector<int> SkeletonChoice::naming_order() const {
  std::vector<int> nodes(chosen_in_.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::ranges::stable_sort(nodes, {}, [&](int node) { return chosen_in_[node]; });
  return nodes;
}

void keep_joints(RawAsset& asset, std::span<const int> order) {
  std::vector<int> new_index(asset.joints.size(), -1);
  std::vector<RawJoint> kept;
  for (const int node : order) {
    new_index[node] = static_cast<int>(kept.size());
    kept.push_back(std::move(asset.joints[node]));
  }
  asset.joints = std::move(kept);

  const auto renumber = [&](int& joint) {
    if (joint >= 0) joint = new_index[joint];
  };
  for (RawJoint& joint : asset.joints) renumber(joint.parent);
  for (RawMorph& morph : asset.morphs) renumber(morph.joint);
  for (RawSkin& skin : asset.skins) std::ranges::for_each(skin.joints, renumber);
  for (RawClip& clip : asset.clips) {
    for (RawCurve& curve : clip.curves) {
      if (curve.channel != Channel::morph) renumber(curve.target);
    }
  }
}

}  // namespace segue
