#include "boxes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "neighbourhood.hpp"
#include "wording.hpp"

namespace segue::draw {
namespace {

std::size_t add_node(std::vector<Node>& nodes, Node node) {
  nodes[node.parent].children.push_back(nodes.size());
  nodes.push_back(std::move(node));
  return nodes.size() - 1;
}

std::string count_states(const Graph& graph, StateId first, StateId end) {
  const auto range = graph.states().subspan(index(first), index(end) - index(first));
  const auto plays = [](const State& state) { return !state.is_group && !state.is_built_in; };
  return count_of(std::ranges::count_if(range, plays), "state");
}

Node state_node(const Graph& graph, const Options& options, StateId id, std::size_t parent) {
  const State& state = graph.state(id);
  Node node{Node::Shape::state, id, state.end, parent, own_name(graph, id)};
  node.detail = state_detail(graph, id);
  if (state.is_group) {
    const bool folded = std::ranges::find(options.folded, id) != options.folded.end();
    node.shape = folded ? Node::Shape::folded : Node::Shape::group;
    if (folded) node.detail = join_parts({count_states(graph, id, state.end), node.detail});
  }
  const StateId start = state.parent == StateId::none ? graph.machine(state.graph).start
                                                      : graph.state(state.parent).start;
  node.is_start = graph.contains(id, start);
  node.is_focus = id == options.focus;
  return node;
}

void add_graph(Boxes& boxes, const Graph& graph, const Options& options, const Machine& machine,
               const std::vector<bool>& shown) {
  std::size_t panel = 0;
  for (std::uint32_t i = index(machine.first_state); i < index(machine.end_state); ++i) {
    if (!shown[i]) continue;
    if (panel == 0) {
      panel = add_node(boxes.nodes,
                       {Node::Shape::graph, machine.first_state, machine.end_state, 0, machine.name,
                        count_states(graph, machine.first_state, machine.end_state)});
    }
    const StateId group = graph.states()[i].parent;
    const std::size_t parent = group == StateId::none ? panel : boxes.node_of[index(group)];
    boxes.node_of[i] =
        boxes.nodes[parent].shape == Node::Shape::folded
            ? parent
            : add_node(boxes.nodes, state_node(graph, options, id_at<StateId>(i), parent));
  }
}

void mark_route(Boxes& boxes, const Graph& graph, const Route& route) {
  boxes.nodes[boxes.node_of[index(route.from)]].route_time = "from";
  for (const Hop& hop : route.hops) {
    std::string& time = boxes.nodes[boxes.node_of[index(hop.to)]].route_time;
    time += (time.empty() ? "" : ", ") + seconds_text(hop.starts);
  }
  Node& sheet = boxes.nodes.front();
  sheet.title =
      fmt::format("{} → {}", graph.state(route.from).name, graph.state(route.target).name);
  sheet.detail = fmt::format("arrives in {}{}, after {}", route.exact ? "" : "about ",
                             seconds_text(route.eta), count_of(route.hops.size(), "hop"));
}

}  // namespace

Boxes make_boxes(const Graph& graph, const Options& options) {
  Boxes boxes{{Node{}}, std::vector<std::size_t>(graph.states().size())};
  const std::vector<bool> shown = shown_states(graph, options);
  for (const Machine& machine : graph.machines()) add_graph(boxes, graph, options, machine, shown);
  if (options.route) {
    mark_route(boxes, graph, *options.route);
  } else if (options.focus != StateId::none) {
    boxes.nodes.front().title = "Around " + graph.state(options.focus).name;
    boxes.nodes.front().detail = "within " + count_of(options.radius, "transition");
  }
  return boxes;
}

}  // namespace segue::draw
