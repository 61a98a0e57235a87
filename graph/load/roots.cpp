#include "load/loading.hpp"

namespace segue {
namespace {

class Pinner {
 public:
  explicit Pinner(Loading& loading) : loading_{loading} {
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
  std::uint32_t pin(const Pinning& pinning) {
    const auto [made, is_new] = made_.try_emplace(pinning, no_index);
    if (!is_new) return made->second;
    Result<std::optional<PinnedClip>> pinned = loading_.supplier.pin(loading_.asset, pinning);
    if (!pinned) loading_.problems.add(std::move(pinned.error().front()));
    if (!pinned || !*pinned) return no_index;
    loading_.definition.pinned.push_back(std::move(**pinned));
    return made->second = static_cast<std::uint32_t>(loading_.definition.pinned.size() - 1);
  }

 private:
  Loading& loading_;
  std::vector<std::optional<int>> named_;  ///< For each file.
  std::map<Pinning, std::uint32_t> made_;
};

}  // namespace

void pin_roots(Loading& loading) {
  Definition& definition = loading.definition;
  Pinner pinner{loading};
  for (std::size_t i = 0; i < definition.states.size(); ++i) {
    State& state = definition.states[i];
    if (!state.root_motion) continue;
    const std::optional<int> root = pinner.named_root(loading.states[i].site);
    for (const ClipId clip : state.clips) {
      definition.state_logic[i].pinned[clip] = pinner.pin({clip, root, state.root_yaw});
    }
    for (RunningClip& running : state.running) {
      const std::uint32_t pinned = pinner.pin({running.clip, root, state.root_yaw});
      if (pinned != no_index) running.curves = definition.pinned[pinned].curves;
    }
  }
  const Site& site = loading.graphs.front().site;
  for (const std::string& name : loading.options.root_motion_clips) {
    if (const std::optional<ClipId> clip = loading.find_clip(site, {name})) {
      definition.pinned_for_motions[*clip] = pinner.pin({*clip, pinner.named_root(site)});
    }
  }
}

}  // namespace segue
