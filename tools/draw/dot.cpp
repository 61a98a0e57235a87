#include <fmt/format.h>

#include "diagram.hpp"
#include "style.hpp"

namespace segue::draw {
namespace {

/// A quoted label with one row for each part that is not empty.
std::string label(const std::vector<std::string>& rows) {
  std::string text;
  for (const std::string& row : rows) {
    if (!row.empty() && !text.empty()) text += "\\n";
    for (const char c : printable(row)) {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
      if (c == '&') text += "amp;";
    }
  }
  return '"' + text + '"';
}

std::string label(std::vector<std::string> rows, const std::vector<Caption>& captions) {
  for (const Caption& caption : captions) rows.push_back(caption.text);
  return label(rows);
}

/// A line cannot end at a cluster. It aims at a node inside, and is cut off at the border.
std::size_t anchor(const Diagram& diagram, std::size_t at) {
  while (!diagram.nodes[at].children.empty()) at = diagram.nodes[at].children.front();
  return at;
}

std::string line_statement(const Diagram& diagram, const Line& line) {
  const Look look = look_of(line.forward->kind);
  std::string text =
      fmt::format("n{} -> n{} [label={} {} arrowhead={}", anchor(diagram, line.first),
                  anchor(diagram, line.last), label({}, line.captions), look.dot, look.dot_head);
  if (line.backward) {
    text += fmt::format(" dir=both arrowtail={}", look_of(line.backward->kind).dot_head);
  }
  if (anchor(diagram, line.first) != line.first)
    text += fmt::format(" ltail=cluster{}", line.first);
  if (anchor(diagram, line.last) != line.last) text += fmt::format(" lhead=cluster{}", line.last);
  if (line.forward->on_route || (line.backward && line.backward->on_route)) {
    text += " color=darkorange penwidth=3";
  }
  return text + "]";
}

void write_node(std::string& dot, const Diagram& diagram, std::size_t at, std::size_t depth) {
  const Node& node = diagram.nodes[at];
  const std::string indent(2 * depth, ' ');
  const std::string words =
      label({(node.is_start ? "● " : "") + node.title, node.detail, node.route_time}, node.badges);
  if (node.children.empty()) {
    dot += fmt::format("{}n{} [label={}{}{}]\n", indent, at, words,
                       node.shape == Node::Shape::folded ? " peripheries=2" : "",
                       node.route_time.empty() ? "" : " color=darkorange penwidth=3");
    return;
  }
  if (at != 0) dot += fmt::format("{}subgraph cluster{} {{\n", indent, at);
  dot += fmt::format("{}  label={}\n", indent, words);
  for (const std::size_t child : node.children) write_node(dot, diagram, child, depth + 1);
  for (const std::size_t line : node.lines) {
    dot += fmt::format("{}  {}\n", indent, line_statement(diagram, diagram.lines[line]));
  }
  dot += indent + "}\n";
}

}  // namespace

std::string to_dot(const Graph& graph, const Options& options) {
  std::string dot = R"(digraph {
  graph [rankdir=LR compound=true style=rounded labelloc=t fontname=Helvetica]
  node [shape=box style=rounded fontname=Helvetica]
  edge [fontname=Helvetica fontsize=11]
)";
  write_node(dot, make_diagram(graph, options), 0, 0);
  return dot;
}

}  // namespace segue::draw
