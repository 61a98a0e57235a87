#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <segue/draw/draw.hpp>

#include "geometry.hpp"

namespace segue::draw {

enum class Kind : std::uint8_t { request, automatic, interrupt, once, drives };

/// The transitions that one arrow or badge stands for.
struct Way {
  Kind kind = Kind::request;  ///< Of the first of them.
  std::vector<TransitionId> transitions;
  StateId from{};  ///< With `until`, the range of states that they leave.
  StateId until{};
  bool on_route = false;
};

/// A line of text about a way.
struct Caption {
  std::string text;
  Way way;
};

/// Of one box or line. The last of them counts those that are left out.
inline constexpr std::size_t most_captions = 4;

/// A box. What is inside it is laid out by itself, so no line ever crosses a box's border.
struct Node {
  enum class Shape : std::uint8_t { sheet, graph, group, folded, state };

  Shape shape = Shape::sheet;
  StateId state{};  ///< With `end`, the range of states that it stands for.
  StateId end{};
  std::size_t parent = 0;
  std::string title;
  std::string detail;
  /// Ways that would clutter the drawing as lines, or whose line starts at a box round this one.
  std::vector<Caption> badges;
  bool is_start = false;
  bool is_focus = false;
  std::string route_time;  ///< When the route enters it; empty if it does not.
  std::vector<std::size_t> children;
  std::vector<std::size_t> lines;  ///< Those between its children.
  Box box;
};

/// Everything that leads from one box to its sibling, and back.
struct Line {
  std::size_t first = 0;
  std::size_t last = 0;
  std::optional<Way> forward;
  std::optional<Way> backward;
  std::vector<Caption> captions;
  Course course;
};

/// What is to be drawn. The first node is the sheet, and parents come before their children.
struct Diagram {
  std::vector<Node> nodes;
  std::vector<Line> lines;
};

[[nodiscard]] Diagram make_diagram(const Graph& graph, const Options& options);

}  // namespace segue::draw
