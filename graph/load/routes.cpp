#include "load/loading.hpp"
#include "route/rehearsal.hpp"

namespace segue {
namespace {

constexpr std::size_t most_blends = 4;  // For each state; longer ones count as the longest kept.
constexpr std::size_t many_exits = 500'000;  // Past this, a state has one vertex.

IdRange<StateId> states_of(const Definition& definition, GraphId graph) {
  return {definition.machine(graph).first_state, definition.machine(graph).end_state};
}

/// Finds the states that always run the same way, by entering each in a forecast.
void find_fixed_outlines(Definition& definition) {
  std::vector<std::uint64_t> words(definition.block_size / sizeof(std::uint64_t));
  const Block block{definition, reinterpret_cast<std::byte*>(words.data())};
  Inputs inputs{definition, block, true};
  const ScratchLease scratch{definition};
  for (const GraphId graph : block.world().graphs) new (&block.world().cursor(graph)) Cursor{};

  for (std::size_t i = 0; i < definition.states.size(); ++i) {
    State& state = definition.states[i];
    if (state.is_group || state.is_built_in || state.sync != Sync::none || !state.drives.empty() ||
        definition.state_logic[i].reads != 0) {
      continue;
    }
    const World world{block.world(), state.graph,
                      reinterpret_cast<std::byte*>(&block.world().cursor(state.graph))};
    const Outline outline = Rehearsal{inputs, world, *scratch}.outline_alone(id_at<StateId>(i));
    if (outline.guessed) continue;
    definition.state_logic[i].fixed = outline;
    state.progress = outline.progress;
  }
}

/// Gives each state a vertex for each blend that it can be entered with. Returns how many there
/// are, the goals included.
std::uint32_t number_vertices(Definition& definition, GraphId graph) {
  const IdRange<StateId> states = states_of(definition, graph);
  std::size_t exits = 0;
  for (const StateId id : states) exits += definition.state(id).exits.size();
  const auto add_blend = [&](StateId state, Time blend) {
    std::vector<Time>& blends = definition.state_logic[index(state)].blends;
    const auto place = std::ranges::lower_bound(blends, blend);
    if (place == blends.end() || *place != blend) blends.insert(place, blend);
    blends.resize(std::min(blends.size(), exits > many_exits ? 1 : most_blends));
  };

  // The way back from a one-shot can lead to any state.
  Time back = definition.transition(definition.logic(graph).one_shot_back).duration;
  for (const StateId id : states) {
    for (const TransitionId exit : definition.state(id).exits) {
      const Transition& transition = definition.transition(exit);
      if (transition.to == StateId::none) {
        back = std::min(back, transition.duration);
      } else {
        add_blend(transition.to, transition.duration);
      }
    }
  }
  std::uint32_t vertices = index(states.last) - index(states.first);
  for (const StateId id : states) {
    if (definition.state(id).is_group) continue;
    add_blend(id, back);
    StateLogic& logic = definition.state_logic[index(id)];
    logic.first_vertex =
        std::exchange(vertices, vertices + static_cast<std::uint32_t>(logic.blends.size()));
  }
  return vertices;
}

/// The hop by `exit` out of a state that was entered with `blend`, at its soonest.
Way way_of(const Definition& definition, StateId from, Time blend, TransitionId exit) {
  const Transition& transition = definition.transition(exit);
  const std::optional<Progress>& progress = definition.state(from).progress;
  const Time ready = transition.interrupt ? Time{} : blend;
  const Time opens =
      progress ? next_opening(definition.window(from, exit), *progress, transition.duration, ready)
               : never;
  // A window that never opens makes a request blocked, not unreachable, so the edge stays.
  const Time soonest = opens == never ? ready : opens;

  Way way{{definition.logic(from).vertex(blend),
           definition.logic(transition.to).vertex(transition.duration),
           {soonest + transition.cost, 1}},
          exit};
  if (const StateId gate = definition.gate_between(from, transition.to); gate != StateId::none) {
    way.edge.first_goal = definition.local(gate);
    way.edge.end_goal = way.edge.first_goal + index(definition.state(gate).end) - index(gate);
  }
  if (soonest > Time{}) way.hold = soonest > ready ? Hold::window : Hold::blend;
  way.is_certain = opens < never && transition.when == ExpressionId::none &&
                   transition.wait_for == ExpressionId::none && !definition.logic(exit).enters_at &&
                   definition.is_plain_entry(transition.to, transition.duration);
  return way;
}

std::size_t count_edges(const Definition& definition, GraphId graph) {
  std::size_t count = 0;
  for (const StateId id : states_of(definition, graph)) {
    count += definition.logic(id).blends.size() * (1 + definition.state(id).exits.size());
  }
  return count;
}

void add_edges(Definition& definition, StateId from, std::vector<CostTables::Edge>& edges) {
  const StateLogic& logic = definition.logic(from);
  MachineLogic& machine = definition.machine_logic[index(definition.state(from).graph)];
  for (const Time blend : logic.blends) {
    edges.push_back({logic.vertex(blend), definition.local(from), {blend, 0}});
    const bool keeps_ways = definition.is_plain_entry(from, blend) && edges.size() < many_exits;
    for (const TransitionId exit : definition.state(from).exits) {
      if (definition.transition(exit).to == StateId::none) continue;
      const Way way = way_of(definition, from, blend, exit);
      definition.transition_logic[index(exit)].vertex = way.edge.to;
      edges.push_back(way.edge);
      if (keeps_ways) machine.ways[way.edge.from].push_back(way);
    }
  }
}

}  // namespace

void prepare_routes(Definition& definition) {
  find_fixed_outlines(definition);
  for (const GraphId graph : IdRange<GraphId>{GraphId::root, definition.machines.front().end}) {
    const IdRange<StateId> states = states_of(definition, graph);
    const std::uint32_t vertices = number_vertices(definition, graph);
    definition.machine_logic[index(graph)].ways.resize(vertices);
    std::vector<CostTables::Edge> edges;
    edges.reserve(count_edges(definition, graph));
    for (const StateId from : states) add_edges(definition, from, edges);
    definition.machine_logic[index(graph)].tables.emplace(
        vertices, index(states.last) - index(states.first), edges);
  }
}

}  // namespace segue
