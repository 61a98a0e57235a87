#pragma once

#include <vector>

#include <segue/draw/draw.hpp>

namespace segue::draw {

/// For each state and group, whether `options` leaves it in the drawing.
[[nodiscard]] std::vector<bool> shown_states(const Graph& graph, const Options& options);

}  // namespace segue::draw
