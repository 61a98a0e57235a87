#include "neighbourhood.hpp"

namespace segue::draw {
namespace {

/// `inner` and the states one step from it, either way.
std::vector<bool> widened(const Graph& graph, const std::vector<bool>& inner) {
  std::vector<bool> outer = inner;
  for (std::size_t from = 0; const State& state : graph.states()) {
    const auto link = [&](StateId to, bool both_ways) {
      if (to == StateId::none) return;
      if (inner[from]) outer[index(to)] = true;
      if (both_ways && inner[index(to)]) outer[from] = true;
    };
    // Followed backward, a "*" would make neighbours of all states.
    for (const TransitionId exit : state.exits) {
      link(graph.transition(exit).to, !graph.transition(exit).from_any);
    }
    for (const StateId target : state.drives) link(graph.state(target).start, true);
    ++from;
  }
  return outer;
}

}  // namespace

std::vector<bool> shown_states(const Graph& graph, const Options& options) {
  const auto states = graph.states();
  std::vector<bool> shown(states.size());
  for (std::size_t i = 0; i < states.size(); ++i) {
    shown[i] = options.focus == StateId::none || graph.contains(options.focus, id_at<StateId>(i));
  }
  for (int step = 0; step < options.radius; ++step) {
    std::vector<bool> wider = widened(graph, shown);
    if (wider == shown) break;
    shown = std::move(wider);
  }
  if (options.route) {
    shown[index(options.route->from)] = true;
    for (const Hop& hop : options.route->hops) shown[index(hop.to)] = true;
  }
  for (std::size_t i = states.size(); i-- > 0;) {
    if (states[i].is_built_in) shown[i] = false;
    if (shown[i] && states[i].parent != StateId::none) shown[index(states[i].parent)] = true;
  }
  return shown;
}

}  // namespace segue::draw
