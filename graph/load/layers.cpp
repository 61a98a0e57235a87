#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>

#include "limits.hpp"
#include "load/loading.hpp"

namespace segue {
namespace {

/// Each joint takes the weight of the nearest of itself and its ancestors that the mask names.
std::vector<float> mask_of(Loading& loading, const WrittenGraph& graph) {
  std::vector<float> mask(loading.asset.joints.size(), -1);
  const auto name = [&](const Name& joint, double weight) {
    if (const std::optional<int> id = loading.find_joint(graph.entry_site, joint)) {
      mask[*id] = static_cast<float>(weight);
    }
  };
  if (const auto* joints = std::get_if<std::vector<Name>>(&graph.entry->mask.value)) {
    for (const Name& joint : *joints) name(joint, 1);
  } else {
    for (const auto& [joint, weight] : std::get<1>(graph.entry->mask.value)) {
      name({joint, weight.at}, weight.value);
    }
  }
  for (std::size_t i = 0; i < mask.size(); ++i) {
    const int parent = loading.asset.joints[i].parent;
    if (mask[i] < 0) mask[i] = parent < 0 ? 0 : mask[parent];
  }
  return mask;
}

/// The morphs that have each name.
using MorphIds = NameMap<std::vector<std::size_t>>;

void set_morph_mode(Loading& loading, const MorphIds& ids, const Site& site,
                    const std::string& name, const Placed<LayerMode>& mode,
                    std::vector<LayerMode>& modes) {
  if (const auto found = ids.find(name); found != ids.end()) {
    for (const std::size_t id : found->second) modes[id] = mode.value;
    return;
  }
  if (loading.lacks_assets || loading.lacks_graphs) return;
  Suggestion suggestion{name};
  if (loading.problems.suggests()) {
    for (const RawMorph& known : loading.asset.morphs) suggestion.consider(known.name);
  }
  loading.problems.error(site.at(mode.at), "unknown-morph",
                         fmt::format("no morph \"{}\"{}", name, suggestion.text()));
}

/// A graph that runs beneath another's layer keeps what its own entry does not change.
LayerStyle style_of(Loading& loading, const MorphIds& morph_ids, const WrittenGraph& graph,
                    LayerStyle style) {
  const ParallelSpec& entry = *graph.entry;
  if (entry.mode) {
    style.mode = entry.mode.value;
    for (std::vector<LayerMode>* modes : {&style.joint_modes, &style.morph_modes}) {
      std::ranges::replace_if(
          *modes, [](LayerMode mode) { return mode != LayerMode::none; }, style.mode);
    }
  }
  style.reference = entry.reference.value_or(style.reference);
  style.rate *= static_cast<float>(entry.rate);
  if (entry.mask) {
    std::vector<float> mask = mask_of(loading, graph);
    for (std::size_t i = 0; i < style.mask.size(); ++i) mask[i] *= style.mask[i];
    style.mask = std::move(mask);
  }
  for (const auto& [name, mode] : entry.joints) {
    style.joint_modes.resize(loading.asset.joints.size(), style.mode);
    if (const std::optional<int> joint = loading.find_joint(graph.entry_site, {name, mode.at})) {
      style.joint_modes[*joint] = mode.value;
    }
  }
  for (const auto& [name, mode] : entry.morphs) {
    style.morph_modes.resize(loading.asset.morphs.size(), style.mode);
    set_morph_mode(loading, morph_ids, graph.entry_site, name, mode, style.morph_modes);
  }
  return style;
}

bool is_default(const LayerStyle& style) {
  return style.mode == LayerMode::replace && style.rate == 1 && style.mask.empty() &&
         style.joint_modes.empty() && style.morph_modes.empty() &&
         style.reference == LayerReference::rest;
}

}  // namespace

void link_layers(Loading& loading) {
  MorphIds morph_ids;
  for (std::size_t i = 0; const RawMorph& morph : loading.asset.morphs) {
    morph_ids[morph.name].push_back(i++);
  }
  std::size_t entries = 0;
  for (std::size_t i = 1; i < loading.graphs.size(); ++i) {
    const WrittenGraph& graph = loading.graphs[i];
    const MachineLogic& outer = loading.definition.logic(graph.entry_site.graph);
    MachineLogic& logic = loading.definition.machine_logic[i];
    LayerStyle style = style_of(loading, morph_ids, graph, outer.style.value_or(LayerStyle{}));
    entries += style.mask.size() + style.joint_modes.size() + style.morph_modes.size();
    if (entries > max_style_entries) {
      return loading.problems.limit(
          graph.entry_site.at(graph.entry->file.at),
          fmt::format("the layers' masks and modes cover more than {} joints and morphs in all",
                      max_style_entries));
    }
    if (!is_default(style)) logic.style = std::move(style);
    logic.weights = outer.weights;
    const ExpressionId weight =
        loading.expression(graph.entry_site, graph.entry->weight.json, ValueType::number);
    if (weight != ExpressionId::none) logic.weights.emplace_back(weight, graph.entry_site.graph);
  }
}

}  // namespace segue
