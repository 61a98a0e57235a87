#include "load/loading.hpp"

namespace segue {
namespace {

class Pinning {
 public:
  explicit Pinning(Loading& loading) : loading_{loading} {
    for (const GraphFile& file : loading.files) {
      named_.push_back(file.spec.root ? loading.find_joint({&file}, file.spec.root) : std::nullopt);
    }
  }

  /// The root that the site's file names, or else the nearest graph round it that names one.
  [[nodiscard]] std::optional<int> named_root(const Site& site) const {
    std::optional<int> root = named_[site.file->index];
    for (GraphId graph = site.graph; !root; graph = loading_.definition.machine(graph).parent) {
      root = named_[loading_.graphs[index(graph)].site.file->index];
      if (graph == GraphId::root) break;
    }
    return root;
  }

  /// An index into the definition's pinned clips, or `no_index` if the clip has no root to pin.
  std::uint32_t pin(ClipId clip, std::optional<int> root, bool yaw) {
    const auto [pinned, is_new] = made_.try_emplace({clip, root, yaw}, no_index);
    if (!is_new) return pinned->second;
    RawAsset& asset = loading_.asset;
    RawClip copy = asset.clips[index(clip)];
    if (!root) root = moving_root(asset, copy);
    // A clip that leaves the root alone, as on an upper layer, must go on doing so.
    const auto moves_root = [&](const RawCurve& curve) {
      return curve.channel != Channel::morph && curve.target <= root;
    };
    if (!root || std::ranges::none_of(copy.curves, moves_root)) return no_index;

    RootTrack track = pin_root(asset, copy, *root, yaw);
    loading_.definition.pinned.push_back(
        {static_cast<std::uint32_t>(asset.clips.size()), std::move(track)});
    asset.clips.push_back(std::move(copy));
    return pinned->second = static_cast<std::uint32_t>(loading_.definition.pinned.size() - 1);
  }

 private:
  Loading& loading_;
  std::vector<std::optional<int>> named_;  ///< For each file.
  std::map<std::tuple<ClipId, std::optional<int>, bool>, std::uint32_t> made_;
};

}  // namespace

void pin_roots(Loading& loading) {
  Definition& definition = loading.definition;
  Pinning pinning{loading};
  for (std::size_t i = 0; i < definition.states.size(); ++i) {
    State& state = definition.states[i];
    if (!state.root_motion) continue;
    const std::optional<int> root = pinning.named_root(loading.states[i].site);
    for (const ClipId clip : state.clips) {
      definition.state_logic[i].pinned[clip] = pinning.pin(clip, root, state.root_yaw);
    }
    for (RunningClip& running : state.running) {
      const std::uint32_t pinned = pinning.pin(running.clip, root, state.root_yaw);
      if (pinned != no_index) running.curves = definition.pinned[pinned].curves;
    }
  }
  const Site& site = loading.graphs.front().site;
  for (const std::string& name : loading.options.root_motion_clips) {
    if (const std::optional<ClipId> clip = loading.find_clip(site, {name})) {
      definition.pinned_for_motions[*clip] = pinning.pin(*clip, pinning.named_root(site), false);
    }
  }
}

}  // namespace segue
