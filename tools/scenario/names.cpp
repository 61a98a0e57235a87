#include <segue/scenario/names.hpp>

namespace segue {

std::string transition_name(const Graph& graph, TransitionId transition) {
  const Transition& written = graph.transition(transition);
  std::string from = written.from_any ? "*" : "";
  for (const StateId source : written.sources) {
    if (written.from_any) break;
    from += (from.empty() ? "" : ", ") + graph.state(source).name;
  }
  return from + " -> " + (written.to == StateId::none ? "(back)" : graph.state(written.to).name);
}

}  // namespace segue
