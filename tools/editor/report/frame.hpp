#pragma once

#include <optional>
#include <string_view>

#include <segue/scenario/json_text.hpp>
#include <segue/segue.hpp>

namespace segue::editor {

// protocol.ts has the shape of each of these.

/// All that the page shows of a character at one instant.
[[nodiscard]] JsonText report_frame(const Character& character, const Rig& rig, double time);

[[nodiscard]] JsonText report_plan(const Graph& graph, const Plan& plan);

/// Something to pin on the timeline.
[[nodiscard]] JsonText report_mark(double time, std::string_view kind, std::string_view text);

/// The mark for an event, if it needs one: the frames already show the changes of state.
[[nodiscard]] std::optional<JsonText> report_event(const Graph& graph, const Event& event,
                                                   double time);

}  // namespace segue::editor
