#pragma once

#include <cstddef>
#include <vector>

#include "diagram.hpp"

namespace segue::draw {

/// The nodes of a diagram, before any line joins them.
struct Boxes {
  std::vector<Node> nodes;
  /// For each state, its own node or the folded group that hides it; 0 if it is left out.
  std::vector<std::size_t> node_of;
};

[[nodiscard]] Boxes make_boxes(const Graph& graph, const Options& options);

}  // namespace segue::draw
