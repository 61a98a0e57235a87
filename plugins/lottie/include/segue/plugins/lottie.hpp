#pragma once

#include <optional>
#include <span>

#include <segue/graph/graph.hpp>
#include <segue/graph/importer.hpp>

namespace segue {

/// Reads the timing of a Lottie animation: the whole as a clip named after the file, each marker
/// with a duration as a clip, and each marker without one as an event.
[[nodiscard]] Importer lottie_importer();

/// The frame to give a Lottie player, in the file's own numbering and with its fraction: that of
/// the heaviest play of a Lottie clip, or nothing if none plays.
[[nodiscard]] std::optional<double> lottie_frame(std::span<const Clip> clips, const Mix& mix);

[[nodiscard]] inline std::optional<double> lottie_frame(const Graph& graph, const Mix& mix) {
  return lottie_frame(graph.clips(), mix);
}

}  // namespace segue
