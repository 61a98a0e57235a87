#include <fmt/core.h>

#include "id_range.hpp"
#include "load/loading.hpp"

namespace segue {
namespace {

constexpr double default_duration = 0.2;

std::span<const Name> listed(const Names& names) {
  if (const Name* one = std::get_if<Name>(&names)) return {one, 1};
  return std::get<std::vector<Name>>(names);
}

Transition with_blend(const DefaultsSpec& blend, const Source& source) {
  Transition transition{.duration = to_time(blend.duration.value_or(default_duration)),
                        .curve = blend.curve.value_or(Curve::linear),
                        .source = source};
  if (!blend.window) return transition;
  if (const auto* range = std::get_if<std::array<double, 2>>(&*blend.window)) {
    transition.window = {Window::Kind::range, (*range)[0], (*range)[1]};
  } else {
    const bool is_any = std::get<WindowWord>(*blend.window) == WindowWord::any;
    transition.window = {is_any ? Window::Kind::any : Window::Kind::end};
  }
  return transition;
}

/// The automatic transition at the end of a one-shot.
Transition handing_over(const Site& site, const Source& source, StateId to) {
  Transition transition = with_blend(site.defaults, source);
  transition.to = to;
  transition.window = {Window::Kind::end};
  transition.automatic = transition.from_once = true;
  return transition;
}

class Lowering {
 public:
  explicit Lowering(Loading& loading) : loading_{loading}, definition_{loading.definition} {}

  /// Each state's exits end up in file order: its own, its `once`, its groups' from the inside out,
  /// and then the top-level list.
  void lower(GraphId graph) {
    const Machine& machine = definition_.machine(graph);
    const IdRange<StateId> states{machine.first_state, machine.end_state};
    for (const StateId id : states) {
      if (!definition_.state(id).is_group && !definition_.state(id).is_built_in) lower_state(id);
    }
    for (std::uint32_t i = index(machine.end_state); i-- > index(machine.first_state);) {
      if (definition_.states[i].is_group) lower_group(StateId{i});
    }
    const Site& site = loading_.graphs[index(graph)].site;
    lower_shared(site, states);

    MachineLogic& logic = definition_.machine_logic[index(graph)];
    Transition back = handing_over(site, machine.source, StateId::none);
    back.sources = {logic.one_shot_state};
    logic.one_shot_back = add(std::move(back), graph);
  }

 private:
  void lower_state(StateId id) {
    const auto& [spec, site, included] = loading_.states[index(id)];
    for (const auto& [transition, at] : spec->transitions) lower(transition, site, at, {id}, {});
    if (!spec->once) return;
    const std::optional<StateId> then = loading_.find_state(site, spec->once.value.then);
    Transition transition = handing_over(site, site.at(spec->once.at),
                                         then ? definition_.state(*then).start : StateId::none);
    transition.sources = {id};
    add_exit(id, add(std::move(transition), site.graph));
  }

  void lower_group(StateId id) {
    const WrittenState& group = loading_.states[index(id)];
    if (group.included) lower_shared(*group.included, {id, definition_.state(id).end});
    Site inside = group.site;
    inside.group = id;
    for (const auto& [transition, at] : group.spec->transitions) {
      lower(transition, inside, at, {id}, {});
    }
  }

  /// Lowers a file's top-level list, in which "*" stands for `all`.
  void lower_shared(const Site& site, IdRange<StateId> all) {
    for (const auto& [transition, at] : site.file->spec.transitions) {
      std::vector<StateId> sources;
      std::optional<IdRange<StateId>> any;
      for (const Name& name : listed(transition.from.value)) {
        if (name.value == "*") {
          any = all;
        } else if (const std::optional<StateId> source = loading_.find_state(site, name)) {
          sources.push_back(*source);
        }
      }
      if (transition.from && listed(transition.from.value).empty()) {
        loading_.problems.error(site.at(transition.from.at), "no-states", "\"from\" is empty");
      }
      lower(transition, site, at, sources, any);
    }
  }

  void lower(const TransitionSpec& spec, const Site& site, Position at,
             const std::vector<StateId>& sources, std::optional<IdRange<StateId>> any) {
    if (loading_.problems.stopped()) return;
    Transition transition = link(spec, site, at);
    std::vector<StateId> excepted;
    for (const Name& name : listed(spec.except)) {
      if (const std::optional<StateId> state = loading_.find_state(site, name)) {
        excepted.push_back(*state);
      }
    }
    const std::optional<StateId> target = loading_.find_state(site, spec.to);
    if (!target) return;
    transition.to = definition_.state(*target).start;
    transition.from_any = any.has_value();
    transition.sources = sources;
    const TransitionId id = add(std::move(transition), site.graph);

    std::ranges::sort(excepted);
    const auto add_from = [&](IdRange<StateId> range, bool includes_target) {
      add_exits(range, id, excepted, includes_target ? StateId::none : *target);
    };
    if (any) add_from(*any, spec.self);
    for (const StateId source : sources) {
      add_from({source, definition_.state(source).end},
               spec.self || !definition_.state(source).is_group);
    }
  }

  Transition link(const TransitionSpec& spec, const Site& site, Position at) {
    Transition transition = with_blend(spec.over(site.defaults), site.at(at));
    transition.cost = to_time(spec.cost);
    transition.when = loading_.expression(site, spec.when.json, ValueType::boolean);
    transition.wait_for = loading_.expression(site, spec.wait_for.json, ValueType::boolean);
    transition.estimate = loading_.expression(site, spec.estimate.json, ValueType::number);
    transition.chance = spec.chance.value;
    transition.automatic = spec.automatic && (!spec.chance || spec.chance.value > 0);
    transition.interrupt = spec.interrupt;
    if (spec.estimate.json != nullptr && spec.wait_for.json == nullptr) {
      loading_.problems.error(site.at(spec.estimate.json->at), "missing-key",
                              "\"estimate\" needs a \"waitFor\"");
    }
    if (spec.chance && !spec.automatic) {
      loading_.problems.error(site.at(spec.chance.at), "missing-key",
                              "\"chance\" needs \"auto\": true");
    }
    return transition;
  }

  TransitionId add(Transition transition, GraphId graph) {
    MachineLogic& machine = definition_.machine_logic[index(graph)];
    TransitionLogic& logic = definition_.transition_logic.emplace_back();
    for (const ExpressionId condition : {transition.when, transition.wait_for}) {
      if (condition != ExpressionId::none) logic.reads |= definition_.program(condition).reads;
    }
    if (transition.automatic) {
      logic.automatic = machine.automatic++;
      machine.exit_reads |= logic.reads;
    }
    // Hops into a synced state, or in a graph that drives, differ by more than state and blend.
    std::uint32_t own = no_index;
    if (transition.to != StateId::none) {
      const State& to = definition_.state(transition.to);
      logic.enters_at = !to.enter_at.empty();
      if (machine.drives || to.sync != Sync::none) own = machine.keys;
    }
    const auto [key, is_new] =
        keys_.try_emplace({graph, transition.to, transition.duration, own}, machine.keys);
    logic.key = key->second;
    machine.keys += is_new ? 1 : 0;
    definition_.transitions.push_back(std::move(transition));
    return id_at<TransitionId>(definition_.transitions.size() - 1);
  }

  /// Makes `id` an exit of the states in `range`, but for those in `target` or in one of
  /// `excepted`, which is in order.
  void add_exits(IdRange<StateId> range, TransitionId id, std::span<const StateId> excepted,
                 StateId target) {
    for (StateId from = range.first; from < range.last && !loading_.problems.stopped();) {
      // Only the first can be inside a group that is left out: the others are skipped with theirs.
      StateId left_out = from;
      while (left_out != StateId::none && left_out != target &&
             !std::ranges::binary_search(excepted, left_out)) {
        left_out = from == range.first ? definition_.state(left_out).parent : StateId::none;
      }
      if (left_out == StateId::none && !definition_.state(from).is_group) add_exit(from, id);
      from = left_out == StateId::none ? after(from) : definition_.state(left_out).end;
    }
  }

  void add_exit(StateId from, TransitionId id) {
    State& state = definition_.states[index(from)];
    StateLogic& logic = definition_.state_logic[index(from)];
    const Transition& transition = definition_.transition(id);
    if (++exits_ > max_exits) {
      return loading_.problems.limit(
          transition.source, fmt::format("groups and \"*\" make more than {} exits", max_exits));
    }
    if (!state.exits.empty() && state.exits.back() == id) return;
    state.exits.push_back(id);
    if (!transition.automatic) return;
    (transition.interrupt ? logic.interrupts : logic.automatic).push_back(id);
    logic.exit_reads |= definition_.logic(id).reads;
    if (transition.chance > 0 && logic.place.counter == no_index) {
      logic.place = loading_.draw_place(hash_text(state.name));
    }
  }

  Loading& loading_;
  Definition& definition_;
  std::map<std::tuple<GraphId, StateId, Time, std::uint32_t>, std::uint32_t> keys_;
  std::size_t exits_ = 0;
};

}  // namespace

void lower_transitions(Loading& loading) {
  Lowering lowering{loading};
  for (std::size_t i = 0; i < loading.graphs.size(); ++i) lowering.lower(id_at<GraphId>(i));
}

}  // namespace segue
