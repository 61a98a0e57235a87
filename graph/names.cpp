#include "names.hpp"

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>

#include "definition.hpp"

namespace segue {
namespace {

/// The failure for a name that is not among `entries`.
template <class Entries, class Offer>
auto unknown(const Scope& scope, std::string_view kind, std::string_view name,
             const Entries& entries, Offer offer) {
  Suggestion suggestion{name};
  if (scope.suggests) {
    for (const auto& entry : entries) offer(suggestion, entry);
  }
  return failure("", fmt::format("unknown-{}", kind),
                 fmt::format("no {} \"{}\"{}", kind, name, suggestion.text()));
}

constexpr auto by_name = [](Suggestion& suggestion, const auto& entry) {
  suggestion.consider(entry.name);
};

template <class Id>
const Id* find(const NameMap<Id>& ids, std::string_view prefix, std::string_view name) {
  const auto found = prefix.empty() ? ids.find(name) : ids.find(std::string{prefix}.append(name));
  return found == ids.end() ? nullptr : &found->second;
}

/// What the names of the states directly inside `group` begin with.
std::string prefix_in(const Scope& scope, StateId group) {
  if (group == StateId::none) return scope.definition.machine(scope.graph).prefix;
  return scope.definition.state(group).name + '/';
}

const StateId* find_outward(const Scope& scope, std::string_view name) {
  for (StateId group = scope.group;; group = scope.definition.state(group).parent) {
    const StateId* id = find(scope.definition.state_ids, prefix_in(scope, group), name);
    if (id != nullptr || group == StateId::none) return id;
  }
}

}  // namespace

Result<StateId> Scope::find_state(std::string_view name) const {
  if (const StateId* id = find_outward(*this, name)) return *id;
  if (const std::size_t colon = name.rfind(':'); colon != std::string_view::npos) {
    const Result<GraphId> other = find_graph(name.substr(0, colon));
    if (!other) return tl::make_unexpected(other.error());
    if (const StateId* id = find_outward({definition, *other}, name.substr(colon + 1))) return *id;
  }
  const std::string inside = prefix_in(*this, group);
  const std::string beside = prefix_in(*this, StateId::none);
  return unknown(*this, "state", name, definition.states,
                 [&](Suggestion& suggestion, const State& state) {
                   const std::string_view known = state.name;
                   if (state.is_built_in) return;
                   if (known.starts_with(inside)) suggestion.consider(known.substr(inside.size()));
                   suggestion.consider(known.substr(known.starts_with(beside) ? beside.size() : 0));
                 });
}

Result<GraphId> Scope::find_graph(std::string_view name) const {
  for (GraphId above = graph;; above = definition.machine(above).parent) {
    if (const GraphId* id = find(definition.graph_ids, definition.machine(above).prefix, name)) {
      return *id;
    }
    if (above == GraphId::root) break;
  }
  if (name == definition.machines.front().name) return GraphId::root;
  return unknown(*this, "graph", name, definition.machines, by_name);
}

Result<VariableId> Scope::find_variable(std::string_view name) const {
  if (const VariableId* id = find(definition.variable_ids, "", name)) return *id;
  return unknown(*this, "variable", name, definition.variables, by_name);
}

Result<ClipId> Scope::find_clip(std::string_view name) const {
  if (const ClipId* id = find(definition.clip_ids, "", name)) return *id;
  return unknown(*this, "clip", name, definition.clips, by_name);
}

}  // namespace segue
