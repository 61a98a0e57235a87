#pragma once

#include <segue/draw/draw.hpp>
#include <segue/scenario/json_text.hpp>

namespace segue::editor {

/// An id's number, or null for none.
template <class Id>
[[nodiscard]] JsonText report_id(Id id) {
  return id == Id::none ? JsonText{nullptr} : JsonText{index(id)};
}

/// The phases between which an exit may start, or nothing if it may at any.
[[nodiscard]] std::optional<Window> window_in_phase(const Graph& graph, StateId from,
                                                    TransitionId exit);

/// The groups to fold at first: none of a small graph's, and all of a large one's.
[[nodiscard]] std::vector<StateId> first_folded(const Graph& graph);

/// What the graph holds, and its drawing. If that is too large, it shows what lies round
/// `centre`. See `Scene` in protocol.ts.
[[nodiscard]] JsonText report_scene(const Graph& graph, draw::Options options, StateId centre);

}  // namespace segue::editor
