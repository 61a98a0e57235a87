#pragma once

#include <string>

#include <segue/graph/graph.hpp>

namespace segue {

/// `from -> to`, with the sources as they were written.
[[nodiscard]] std::string transition_name(const Graph& graph, TransitionId transition);

}  // namespace segue
