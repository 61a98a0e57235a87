#include <segue/draw/draw.hpp>

#include "diagram.hpp"
#include "layout.hpp"
#include "svg.hpp"

namespace segue::draw {

std::vector<StateId> all_groups(const Graph& graph) {
  std::vector<StateId> groups;
  for (std::size_t i = 0; i < graph.states().size(); ++i) {
    if (graph.states()[i].is_group) groups.push_back(id_at<StateId>(i));
  }
  return groups;
}

Result<std::string> to_svg(const Graph& graph, const Options& options) {
  Result<Diagram> diagram = lay_out(make_diagram(graph, options));
  if (!diagram) diagram.error().front().file = graph.files().front().string();
  return diagram.map([&](const Diagram& placed) { return write_svg(placed, options); });
}

}  // namespace segue::draw
