#include "graphviz.hpp"

#include <memory>
#include <span>
#include <string>

#include <fmt/format.h>
#include <gvc.h>

namespace segue::draw {
namespace {

constexpr double points_per_inch = 72;

// Before version 3, Graphviz takes as `char*` the strings that it only reads.
char* text(const char* string) { return const_cast<char*>(string); }

void set(void* object, const char* name, const std::string& value) {
  agsafeset(object, text(name), text(value.c_str()), text(""));
}

std::string inches(double points) { return fmt::format("{:.4f}", points / points_per_inch); }

Agnode_t* add_node(Agraph_t* graph, Point size, std::size_t number) {
  Agnode_t* node = agnode(graph, std::to_string(number).data(), 1);
  set(node, "width", inches(size.x));
  set(node, "height", inches(size.y));
  return node;
}

Agedge_t* add_edge(Agraph_t* graph, std::span<Agnode_t*> nodes, const Sketch::Edge& from) {
  Agedge_t* edge = agedge(graph, nodes[from.tail], nodes[from.head], nullptr, 1);
  set(edge, "dir", !from.tail_arrow ? "forward" : from.head_arrow ? "both" : "back");
  set(edge, "minlen", std::to_string(from.ranks));
  if (from.label.x > 0) {
    // An empty table keeps room for the label, and spares Graphviz loading any font.
    std::string table = fmt::format(
        R"(<table fixedsize="true" width="{:.0f}" height="{:.0f}"><tr><td></td></tr></table>)",
        from.label.x, from.label.y);
    char* html = agstrdup_html(graph, table.data());
    agsafeset(edge, text("label"), html, text(""));
    agstrfree(graph, html);
  }
  return edge;
}

std::optional<Placement> read_placement(Agraph_t* graph, const Sketch& sketch,
                                        std::span<Agnode_t*> nodes, std::span<Agedge_t*> edges) {
  const boxf bounds = GD_bb(graph);
  const auto point = [&](pointf at) { return Point{at.x - bounds.LL.x, bounds.UR.y - at.y}; };
  Placement placement{{bounds.UR.x - bounds.LL.x, bounds.UR.y - bounds.LL.y}};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    placement.boxes.push_back({point(ND_coord(nodes[i])) - sketch.sizes[i] / 2.0, sketch.sizes[i]});
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (ED_spl(edges[i]) == nullptr) return {};
    const bezier& curve = *ED_spl(edges[i])->list;
    Course& course = placement.courses.emplace_back();
    for (const pointf at : std::span(curve.list, curve.size)) course.spline.push_back(point(at));
    course.first_tip = curve.sflag != 0 ? point(curve.sp) : course.spline.front();
    course.last_tip = curve.eflag != 0 ? point(curve.ep) : course.spline.back();
    if (const textlabel_t* label = ED_label(edges[i])) {
      course.label = {point(label->pos) - sketch.edges[i].label / 2.0, sketch.edges[i].label};
    }
  }
  return placement;
}

}  // namespace

Graphviz::Graphviz() : context_{gvContext()} {
  agseterr(AGMAX);  // Keeps its warnings off standard error.
}

Graphviz::~Graphviz() { gvFreeContext(context_); }

std::optional<Placement> Graphviz::place(const Sketch& sketch) {
  const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> owner{
      agopen(text("sketch"), Agdirected, nullptr), agclose};
  Agraph_t* graph = owner.get();
  set(graph, "rankdir", sketch.downward ? "TB" : "LR");
  set(graph, "nodesep", inches(18));
  set(graph, "ranksep", inches(sketch.downward ? 36 : 42));
  set(graph, "nslimit", "8");  // Bounds the time spent on straightening lines.
  agattr(graph, AGNODE, text("shape"), text("box"));
  agattr(graph, AGNODE, text("fixedsize"), text("true"));
  agattr(graph, AGNODE, text("label"), text(""));

  std::vector<Agnode_t*> nodes;
  nodes.reserve(sketch.sizes.size());
  for (const Point size : sketch.sizes) nodes.push_back(add_node(graph, size, nodes.size()));
  std::vector<Agedge_t*> edges;
  edges.reserve(sketch.edges.size());
  for (const Sketch::Edge& edge : sketch.edges) edges.push_back(add_edge(graph, nodes, edge));

  if (gvLayout(context_, graph, "dot") != 0) return {};
  std::optional<Placement> placement = read_placement(graph, sketch, nodes, edges);
  gvFreeLayout(context_, graph);
  return placement;
}

}  // namespace segue::draw

#ifdef __SANITIZE_ADDRESS__
// Graphviz and fontconfig never free some of what they allocate.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libgvc.so\nleak:libgvplugin\nleak:libfontconfig.so\n";
}
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
#endif
