#include <segue/graph/assemble.hpp>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "asset/binding.hpp"
#include "asset/names.hpp"
#include "asset/skeleton.hpp"

namespace segue {
namespace {

template <class T>
void append(std::vector<T>& to, std::vector<T> from) {
  std::ranges::move(from, std::back_inserter(to));
}

bool has_error(const Diagnostics& problems) {
  return std::ranges::find(problems, Severity::error, &Diagnostic::severity) != problems.end();
}

/// The first asset with joints, else the first with morphs, else the first.
NamedAsset& find_rig(std::vector<NamedAsset>& assets) {
  return *std::ranges::min_element(assets, {}, [](const NamedAsset& named) {
    if (!named.asset.joints.empty()) return 0;
    return named.asset.morphs.empty() ? 2 : 1;
  });
}

/// Of several curves for one channel of one target, the last counts.
void drop_overridden_curves(RawClip& clip) {
  std::set<std::pair<Channel, int>> seen;
  std::ranges::reverse(clip.curves);
  std::erase_if(clip.curves, [&](const RawCurve& curve) {
    return !seen.emplace(curve.channel, curve.target).second;
  });
  std::ranges::reverse(clip.curves);
}

void number_joints(RawAsset& asset, const SkeletonChoice& skeleton) {
  std::vector<int> nodes = skeleton.naming_order();
  nodes.resize(skeleton.order().size());
  std::vector<std::string*> names;
  names.reserve(nodes.size());
  for (const int node : nodes) names.push_back(&asset.joints[node].name);
  number_repeats(names);
}

/// Joins assets whose clips all animate `rig`, which is one of them.
RawAsset join(std::vector<NamedAsset>& assets, RawAsset& rig) {
  SkeletonChoice skeleton{rig};
  std::vector<RawClip> clips;
  for (NamedAsset& named : assets) {
    skeleton.add(named.asset.clips);
    append(clips, std::move(named.asset.clips));
  }
  rig.clips = std::move(clips);
  number_joints(rig, skeleton);
  keep_joints(rig, skeleton.order());
  for (RawJoint& joint : rig.joints) joint.rest.rotation = glm::normalize(joint.rest.rotation);

  std::vector<std::string*> clip_names;
  for (RawClip& clip : rig.clips) {
    drop_overridden_curves(clip);
    clip_names.push_back(&clip.name);
  }
  number_repeats(clip_names);
  return std::move(rig);
}

}  // namespace

Result<RawAsset> assemble(std::vector<NamedAsset> assets) {
  if (assets.empty()) return RawAsset{};
  Diagnostics problems;
  for (NamedAsset& named : assets) {
    complete_names(named.asset);
    append(problems, std::move(named.asset.warnings));
    append(problems, validate(named.asset, named.file));
  }
  if (has_error(problems)) return tl::make_unexpected(std::move(problems));

  NamedAsset& rig = find_rig(assets);
  for (NamedAsset& named : assets) {
    if (&named != &rig) append(problems, bind_clips(named, rig.asset));
  }
  if (has_error(problems)) return tl::make_unexpected(std::move(problems));

  RawAsset joined = join(assets, rig.asset);
  if (joined.joints.size() > max_joints) {
    return failure(rig.file, "limit",
                   fmt::format("the skeleton has {} joints, and the limit is {}",
                               joined.joints.size(), max_joints));
  }
  joined.warnings = std::move(problems);
  return joined;
}

}  // namespace segue
