// States that nothing leads into, or out of.

#include <algorithm>

#include <fmt/core.h>

#include "rules/rules.hpp"

namespace segue::check {
namespace {

bool is_final(const Graph& graph, StateId state) {
  while (state != StateId::none && !graph.state(state).final) state = graph.state(state).parent;
  return state != StateId::none;
}

/// A one-shot that goes back by itself needs no way in: `Character::play` starts it.
bool goes_back(const Graph& graph, const State& state) {
  return std::ranges::any_of(
      state.exits, [&](TransitionId exit) { return graph.transition(exit).to == StateId::none; });
}

/// A group is reached if a state inside it is.
std::vector<bool> reached_states(const Survey& survey) {
  const Graph& graph = survey.graph;
  std::vector<bool> reached(graph.states().size());
  std::vector<StateId> open;
  const auto reach = [&](StateId state) {
    if (state == StateId::none || reached[index(state)]) return;
    open.push_back(state);
    for (; state != StateId::none; state = graph.state(state).parent) reached[index(state)] = true;
  };
  for (const Machine& machine : graph.machines()) reach(graph.state(machine.start).start);
  for (const StateId state : survey.states) {
    if (goes_back(graph, graph.state(state))) reach(state);
  }
  while (!open.empty()) {
    const State& state = graph.state(open.back());
    open.pop_back();
    for (const TransitionId exit : state.exits) reach(graph.transition(exit).to);
  }
  return reached;
}

/// Whether it plays a clip on to its end, and not a pose or a clip that is placed by hand.
bool runs_out(const Graph& graph, const State& state) {
  const auto moves = [&](const RunningClip& running) {
    return to_seconds(graph.clip(running.clip).length) >= shortest_length;
  };
  if (state.loop || std::ranges::none_of(state.running, moves)) return false;
  return !state.progress || !state.progress->playhead.stands_still(Time{});
}

}  // namespace

void find_unreachable_states(Survey& survey) {
  const Graph& graph = survey.graph;
  const std::vector<bool> reached = reached_states(survey);
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const State& state = graph.states()[i];
    if (reached[i] || state.is_built_in) continue;
    if (state.parent != StateId::none && !reached[index(state.parent)]) continue;
    survey.warn(
        id_at<StateId>(i), TransitionId::none, "unreachable-state",
        fmt::format("no chain of transitions leads to {} from the start, {}",
                    survey.name(id_at<StateId>(i)), survey.name(graph.machine(state.graph).start)));
  }
}

void find_dead_ends(Survey& survey) {
  const Graph& graph = survey.graph;
  std::vector<std::size_t> state_counts(graph.machines().size());
  for (const StateId id : survey.states) ++state_counts[index(graph.state(id).graph)];
  for (const StateId id : survey.states) {
    const State& state = graph.state(id);
    const auto leaves = [&](TransitionId exit) { return graph.transition(exit).to != id; };
    if (state_counts[index(state.graph)] == 1 || is_final(graph, id) ||
        std::ranges::any_of(state.exits, leaves)) {
      continue;
    }
    survey.warn(id, TransitionId::none, "dead-end",
                fmt::format(R"(no transition leads out of {}; add one, or "final": true)",
                            survey.name(id)));
  }
}

void find_frozen_states(Survey& survey) {
  const Graph& graph = survey.graph;
  // An interrupt from "*" is there for an emergency, not to follow the clip.
  const auto follows = [&](TransitionId exit) {
    const Transition& transition = graph.transition(exit);
    return transition.automatic && !(transition.interrupt && transition.from_any);
  };
  for (const StateId id : survey.states) {
    const State& state = graph.state(id);
    if (!runs_out(graph, state) || is_final(graph, id) ||
        std::ranges::any_of(state.exits, follows)) {
      continue;
    }
    survey.warn(id, TransitionId::none, "frozen-state",
                fmt::format(R"({} freezes on its last frame; give it "loop", "once", an "auto" )"
                            R"(transition or "final")",
                            survey.name(id)));
  }
}

}  // namespace segue::check
