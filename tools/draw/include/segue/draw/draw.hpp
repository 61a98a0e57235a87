#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <segue/graph/plan.hpp>

/// Drawings of graphs. Graphviz, which places the boxes, keeps global state: draw on one thread at
/// a time.
namespace segue::draw {

enum class Theme : std::uint8_t { system, light, dark };

/// A plan to highlight, with its times.
struct Route {
  StateId from{};
  StateId target{};
  std::vector<Hop> hops;
  double eta = 0;
  bool exact = false;
};

struct Options {
  std::vector<StateId> folded;  ///< Groups to draw as one box.
  /// Draws only this state or group, and the states within `radius` transitions of it.
  StateId focus = StateId::none;
  int radius = 1;
  std::optional<Route> route;
  Theme theme = Theme::system;  ///< `system` follows the browser, and is light elsewhere.
  bool legend = true;
};

/// What `Options::folded` takes to fold everything.
[[nodiscard]] std::vector<StateId> all_groups(const Graph& graph);

/// Each box has `data-state` and `data-end`, the range of ids inside it, and in `data-time` a clear
/// place for a label: its x and its top, then 1 if that x is its right end. Each arrow and badge
/// has `data-transitions`, and in `data-from` and `data-until` the range of states that they leave.
[[nodiscard]] Result<std::string> to_svg(const Graph& graph, const Options& options = {});
/// The bytes of a PNG file. Like `to_svg`, it fails with `too-large` if there is too much to lay
/// out.
[[nodiscard]] Result<std::string> to_png(const Graph& graph, const Options& options = {});
/// For Graphviz's own tools to lay out.
[[nodiscard]] std::string to_dot(const Graph& graph, const Options& options = {});

/// The key to the kinds of transition, for a page that shows it apart from the drawing.
[[nodiscard]] std::string legend_svg();

}  // namespace segue::draw
