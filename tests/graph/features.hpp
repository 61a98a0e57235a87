#pragma once

#include <span>
#include <string>

#include "graph/graphs.hpp"

namespace segue::test {

/// A small graph that uses one feature, for the benchmark and the allocation test to share. Each
/// has the states `a` and `b` with a way between them, and the variable `x`.
struct Feature {
  const char* name;
  const char* state_fields;
  const char* transition_fields = "";
  const char* graph_fields = "";

  [[nodiscard]] Graph load() const;
};

[[nodiscard]] std::span<const Feature> features();

/// One frame at 60 fps. A busy one also sets `x`, and every two seconds requests the other state.
void play_frame(Character& character, std::size_t frame, bool busy);

}  // namespace segue::test
