#pragma once

#include <optional>
#include <span>

#include <segue/graph/graph.hpp>
#include <segue/graph/importer.hpp>

namespace segue {

/// Reads the JSON that Aseprite exports beside a sprite sheet. Each tag is a clip.
[[nodiscard]] Importer aseprite_importer();

/// The index in the sheet's `frames`, from 0, of the frame to show: that of the heaviest play of an
/// Aseprite clip, or nothing if none plays.
[[nodiscard]] std::optional<int> sprite_frame(std::span<const Clip> clips, const Mix& mix);

[[nodiscard]] inline std::optional<int> sprite_frame(const Graph& graph, const Mix& mix) {
  return sprite_frame(graph.clips(), mix);
}

}  // namespace segue
