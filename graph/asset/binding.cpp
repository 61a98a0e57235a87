#include "asset/binding.hpp"

#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "asset/names.hpp"
#include "asset/skeleton.hpp"

namespace segue {
namespace {

/// For each joint or morph of the source, those of the rig that its curves drive.
using Targets = std::vector<std::vector<int>>;
using NamePair = std::pair<std::string_view, std::string_view>;

/// The nodes that have each key, those of the asset's own skeleton first.
template <class Key>
std::map<NamePair, std::vector<int>> group_nodes(const RawAsset& asset, Key key) {
  std::map<NamePair, std::vector<int>> groups;
  for (const int node : SkeletonChoice{asset}.naming_order()) {
    groups[key(asset, asset.joints[node])].push_back(node);
  }
  return groups;
}

/// Nodes that share a name are told apart by their parents' names, and then by their order.
Targets match_joints(const RawAsset& source, const RawAsset& rig) {
  Targets targets(source.joints.size());
  std::vector<bool> taken(rig.joints.size());
  const auto match_by = [&](auto key) {
    auto rig_groups = group_nodes(rig, key);
    for (auto& [name, nodes] : group_nodes(source, key)) {
      std::vector<int>& candidates = rig_groups[name];
      std::erase_if(candidates, [&](int node) { return taken[node]; });
      std::erase_if(nodes, [&](int node) { return !targets[node].empty(); });
      for (std::size_t i = 0; i < std::min(nodes.size(), candidates.size()); ++i) {
        targets[nodes[i]] = {candidates[i]};
        taken[candidates[i]] = true;
      }
    }
  };
  match_by([](const RawAsset& asset, const RawJoint& joint) {
    return NamePair{joint.name, joint.parent < 0
                                    ? std::string_view{}
                                    : std::string_view{asset.joints[joint.parent].name}};
  });
  match_by([](const RawAsset&, const RawJoint& joint) { return NamePair{joint.name, {}}; });
  return targets;
}

/// Morphs pair by node and name. Those of the rig that are left over follow the source's first
/// morph of their name on any node, since a format may have no nodes to name.
Targets match_morphs(const RawAsset& source, const RawAsset& rig) {
  std::map<NamePair, std::size_t> by_node_and_name;
  std::map<std::string_view, std::size_t> by_name;
  for (std::size_t index = 0; const RawMorph& morph : source.morphs) {
    by_node_and_name.emplace(NamePair{morph.node, morph.name}, index);
    if (!is_placeholder(morph.name)) by_name.emplace(morph.name, index);
    ++index;
  }
  Targets targets(source.morphs.size());
  for (int index = 0; const RawMorph& morph : rig.morphs) {
    if (const auto exact = by_node_and_name.find({morph.node, morph.name});
        exact != by_node_and_name.end()) {
      targets[exact->second].push_back(index);
    } else if (const auto named = by_name.find(morph.name); named != by_name.end()) {
      targets[named->second].push_back(index);
    }
    ++index;
  }
  return targets;
}

}  // namespace

Diagnostics bind_clips(NamedAsset& source, const RawAsset& rig) {
  const RawAsset& asset = source.asset;
  const Targets joints = match_joints(asset, rig);
  const Targets morphs = match_morphs(asset, rig);
  Diagnostics problems;
  for (RawClip& clip : source.asset.clips) {
    std::set<std::string_view> missing;
    for (RawCurve& curve : std::exchange(clip.curves, {})) {
      const bool morph = curve.channel == Channel::morph;
      const std::vector<int>& targets = (morph ? morphs : joints)[curve.target];
      if (targets.empty()) {
        missing.insert(morph ? asset.morphs[curve.target].name : asset.joints[curve.target].name);
      }
      for (const int target : targets) clip.curves.emplace_back(curve).target = target;
    }
    if (missing.empty()) continue;
    const bool fits = !clip.curves.empty();
    problems.push_back({source.file,
                        {},
                        fits ? "clip-fits-in-part" : "clip-does-not-fit",
                        fmt::format("clip \"{}\" {}: the rig has no \"{}\"", clip.name,
                                    fits ? "plays only in part" : "fits none of the rig's joints",
                                    fmt::join(missing, "\", \"")),
                        fits ? Severity::warning : Severity::error});
  }
  return problems;
}

}  // namespace segue
