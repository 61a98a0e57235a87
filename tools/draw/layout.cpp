#include "layout.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "graphviz.hpp"
#include "lettering.hpp"

namespace segue::draw {
namespace {

// Graphviz's time grows steeply beyond these, and nobody could read the result.
constexpr std::size_t max_nodes = 2500;
constexpr std::size_t max_children = 600;
constexpr std::size_t max_lines = 800;

constexpr int busiest_plain_box = 7;  ///< In lines.
constexpr double margin = 16;         ///< Between a box's border and its children.
constexpr double screen_shape = 1.9;  ///< Width over height of the place where it will be shown.

/// One way to arrange the children of a box.
struct Arrangement {
  bool downward = false;
  bool follows_arrows = true;  ///< Otherwise a circle of states folds into a diamond.
  bool is_centred = false;     ///< The start's neighbours lie on both sides of it.
  int stagger = 1;             ///< The ranks over which states with a single line are spread.
};

/// The lines between a box's children, by the children's numbers.
Sketch sketch_of(const Diagram& diagram, const Node& parent) {
  const auto number = [&](std::size_t node) -> std::size_t {
    return std::ranges::lower_bound(parent.children, node) - parent.children.begin();
  };
  Sketch sketch;
  for (const std::size_t child : parent.children) {
    sketch.sizes.push_back(diagram.nodes[child].box.size);
  }
  for (const std::size_t at : parent.lines) {
    const Line& line = diagram.lines[at];
    sketch.edges.push_back({number(line.first), number(line.last), line.backward.has_value(),
                            line.forward.has_value(), 1, label_size(line)});
  }
  return sketch;
}

/// For each box, its turn in a breadth-first walk from `start`, and then from those not reached.
std::vector<int> walk_order(const Sketch& sketch, std::size_t start, bool follows_arrows) {
  std::vector<int> order(sketch.sizes.size(), -1);
  std::deque<std::size_t> queue;
  int turn = 0;
  const auto visit = [&](std::size_t box) {
    if (order[box] >= 0) return;
    order[box] = turn++;
    queue.push_back(box);
  };
  for (std::size_t root = 0; root <= order.size(); ++root) {
    for (visit(root == 0 ? start : root - 1); !queue.empty(); queue.pop_front()) {
      for (const Sketch::Edge& edge : sketch.edges) {
        if (edge.tail == queue.front() && (edge.head_arrow || !follows_arrows)) visit(edge.head);
        if (edge.head == queue.front() && (edge.tail_arrow || !follows_arrows)) visit(edge.tail);
      }
    }
  }
  return order;
}

/// Moves about half of the boxes to the far side of `start`, each with those that it leads on to.
void centre(std::vector<int>& order, const Sketch& sketch, std::size_t start) {
  std::vector<std::size_t> boxes(order.size());
  for (std::size_t box = 0; box < order.size(); ++box) boxes[order[box]] = box;
  double balance = 0;
  for (const std::size_t box : std::span{boxes}.subspan(1)) {
    const int turn = order[box];
    int pull = 0;
    for (const Sketch::Edge& edge : sketch.edges) {
      const std::size_t other = edge.tail == box ? edge.head : edge.head == box ? edge.tail : start;
      if (other != start && std::abs(order[other]) < turn) pull += order[other] < 0 ? -1 : 1;
    }
    const bool goes_behind = pull == 0 ? balance > 0 : pull < 0;
    if (goes_behind) order[box] = -turn;
    balance += (goes_behind ? -1 : 1) * sketch.sizes[box].x * sketch.sizes[box].y;
  }
}

std::vector<int> line_counts(const Sketch& sketch) {
  std::vector<int> counts(sketch.sizes.size());
  for (const Sketch::Edge& edge : sketch.edges) {
    ++counts[edge.tail];
    ++counts[edge.head];
  }
  return counts;
}

Sketch arranged(Sketch sketch, std::size_t start, const Arrangement& arrangement) {
  sketch.downward = arrangement.downward;
  std::vector<int> order = walk_order(sketch, start, arrangement.follows_arrows);
  if (arrangement.is_centred) centre(order, sketch, start);
  const std::vector<int> counts = line_counts(sketch);
  for (std::size_t box = 0; box < counts.size(); ++box) {
    // A hub grows, so that the arrowheads along it stay apart.
    constexpr int room_for_a_line = 14;
    double& side = sketch.sizes[box][arrangement.downward ? 0 : 1];
    if (counts[box] > busiest_plain_box)
      side = std::max<double>(side, room_for_a_line * counts[box]);
  }
  std::vector<int> leaves(counts.size());
  for (Sketch::Edge& edge : sketch.edges) {
    bool turned = order[edge.tail] > order[edge.head];
    const std::size_t hub = turned ? edge.head : edge.tail;
    if (arrangement.stagger > 1 && counts[turned ? edge.tail : edge.head] == 1) {
      // Leaves take turns behind and before their hub, and then further out on each side.
      const int place = leaves[hub]++ % arrangement.stagger;
      edge.ranks = 1 + place / 2;
      turned = turned != (place % 2 == 0);
    }
    if (turned) {
      std::swap(edge.tail, edge.head);
      std::swap(edge.tail_arrow, edge.head_arrow);
    }
  }
  return sketch;
}

std::vector<Arrangement> arrangements(const Sketch& sketch) {
  constexpr std::size_t most_lines_to_compare = 120;
  constexpr int leaves_in_a_rank = 6;
  if (sketch.edges.size() > most_lines_to_compare) return {{false, false}};
  const auto leaves = std::ranges::count(line_counts(sketch), 1);
  std::vector<Arrangement> all;
  for (const bool downward : {false, true}) {
    all.push_back({downward, true});
    if (sketch.edges.size() >= 3) all.push_back({downward, false});
    if (sketch.edges.size() >= 4) all.push_back({downward, false, true});
    for (int stagger = 2; stagger <= 4 && leaves > leaves_in_a_rank * (stagger - 1L);
         stagger *= 2) {
      all.push_back({downward, false, false, stagger});
    }
  }
  return all;
}

/// Lower for a placement that fills a frame of the given shape well, with short lines.
double untidiness(const Placement& placement, double shape) {
  double length = 0;
  for (const Course& course : placement.courses) {
    length += glm::distance(course.first_tip, course.last_tip);
  }
  const double frame = std::max(placement.size.x / shape, placement.size.y) * std::sqrt(shape);
  const auto lines = static_cast<double>(std::max<std::size_t>(placement.courses.size(), 1));
  return frame + std::sqrt(placement.size.x * placement.size.y) + length / lines;
}

void reverse(Course& course) {
  std::ranges::reverse(course.spline);
  std::swap(course.first_tip, course.last_tip);
}

/// The tidiest placement of a box's children.
std::optional<Placement> place_children(Graphviz& graphviz, const Diagram& diagram,
                                        const Node& parent, double shape) {
  const Sketch plain = sketch_of(diagram, parent);
  const auto is_start = [&](std::size_t child) { return diagram.nodes[child].is_start; };
  const std::size_t start =
      (std::ranges::find_if(parent.children, is_start) - parent.children.begin()) %
      parent.children.size();

  std::optional<Placement> best;
  for (const Arrangement& arrangement : arrangements(plain)) {
    const Sketch sketch = arranged(plain, start, arrangement);
    std::optional<Placement> placement = graphviz.place(sketch);
    if (!placement || (best && untidiness(*placement, shape) >= untidiness(*best, shape))) continue;
    for (std::size_t i = 0; i < sketch.edges.size(); ++i) {
      if (sketch.edges[i].tail != plain.edges[i].tail) reverse(placement->courses[i]);
    }
    best = std::move(placement);
  }
  return best;
}

/// Moves a box's children, and the lines between them.
void shift_contents(Diagram& diagram, const Node& parent, Point offset) {
  for (const std::size_t child : parent.children) diagram.nodes[child].box.corner += offset;
  for (const std::size_t line : parent.lines) {
    Course& course = diagram.lines[line].course;
    for (Point& point : course.spline) point += offset;
    course.first_tip += offset;
    course.last_tip += offset;
    course.label.corner += offset;
  }
}

/// Sizes `parent` to hold its children, which go where `placement` says, counted from its corner.
void fill(Diagram& diagram, Node& parent, Placement placement) {
  for (std::size_t i = 0; i < parent.children.size(); ++i) {
    diagram.nodes[parent.children[i]].box = placement.boxes[i];
  }
  for (std::size_t i = 0; i < parent.lines.size(); ++i) {
    diagram.lines[parent.lines[i]].course = std::move(placement.courses[i]);
  }
  const double top = parent.box.size.y + margin / 2;
  parent.box.size = {std::max(parent.box.size.x, placement.size.x + 2 * margin),
                     top + placement.size.y + margin};
  shift_contents(diagram, parent, {(parent.box.size.x - placement.size.x) / 2, top});
}

Result<void> check_size(const Diagram& diagram) {
  const auto refusal = [](const std::string& what) {
    return failure({}, "too-large", what + "; fold groups, or focus on a state");
  };
  if (diagram.nodes.size() > max_nodes) {
    return refusal(fmt::format("a drawing holds at most {} boxes", max_nodes));
  }
  for (const Node& node : diagram.nodes) {
    if (node.children.size() > max_children || node.lines.size() > max_lines) {
      return refusal(fmt::format("\"{}\" has more than the {} boxes or {} lines that one box holds",
                                 node.title, max_children, max_lines));
    }
  }
  return {};
}

/// Lays the boxes out from the innermost outward, each group as near to `group_shape` as it goes.
Result<Diagram> laid_out(Graphviz& graphviz, Diagram diagram, double group_shape) {
  const auto graphs = static_cast<double>(diagram.nodes.front().children.size());
  for (std::size_t i = diagram.nodes.size(); i-- > 0;) {
    Node& node = diagram.nodes[i];
    node.box.size = lettering_size(node);
    if (node.children.empty()) continue;
    const double shape = node.shape == Node::Shape::group   ? group_shape
                         : node.shape == Node::Shape::graph ? screen_shape / std::sqrt(graphs)
                                                            : screen_shape;
    std::optional<Placement> placement = place_children(graphviz, diagram, node, shape);
    if (!placement) {
      return failure({}, "layout", fmt::format("Graphviz could not lay out \"{}\"", node.title));
    }
    fill(diagram, node, std::move(*placement));
  }
  for (const Node& node : diagram.nodes) shift_contents(diagram, node, node.box.corner);
  return diagram;
}

}  // namespace

Result<Diagram> lay_out(const Diagram& diagram) {
  if (const Result<void> fits = check_size(diagram); !fits)
    return tl::make_unexpected(fits.error());
  const auto untidiness_of = [](const Diagram& each) {
    return untidiness({each.nodes.front().box.size}, screen_shape);
  };
  Graphviz graphviz;
  Result<Diagram> best = laid_out(graphviz, diagram, screen_shape);
  constexpr std::size_t most_nodes_to_compare = 100;
  if (!best || diagram.nodes.size() > most_nodes_to_compare ||
      std::ranges::count(diagram.nodes, Node::Shape::group, &Node::shape) == 0) {
    return best;
  }
  for (const double group_shape : {0.6, 6.0}) {
    Result<Diagram> other = laid_out(graphviz, diagram, group_shape);
    if (other && untidiness_of(*other) < untidiness_of(*best)) best = std::move(other);
  }
  return best;
}

}  // namespace segue::draw
