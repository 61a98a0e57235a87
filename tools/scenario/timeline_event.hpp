#pragma once

#include <algorithm>

#include <segue/graph/event.hpp>

namespace segue::scenario {

/// The text that a controller or a message gave with an event. A clip's event has none of its own.
[[nodiscard]] inline std::string_view own_text(const Graph& graph, const Event& event) {
  const auto has_it = [&](const Clip& clip) {
    return clip.name == event.text &&
           std::ranges::find(clip.events, event.name, &ClipEvent::name) != clip.events.end();
  };
  return std::ranges::any_of(graph.clips(), has_it) ? std::string_view{} : event.text;
}

}  // namespace segue::scenario
