#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include <segue/graph/graph.hpp>
#include <segue/graph/importer.hpp>

namespace segue {

/// Reads an MD2 model's scenes as clips, at ten frames a second. A scene is a run of frames whose
/// names differ only in their trailing digits.
[[nodiscard]] Importer md2_importer();

/// Two frames of a vertex model, and how to mix them. Frames count from 1.
struct VertexFrame {
  double frame = 1;  ///< Its fraction is the share of `next_frame`.
  int next_frame = 1;
};

/// The frame at `percent` of a scene. The last frame of a `cycle` leads back to its first.
[[nodiscard]] VertexFrame scene_frame(const FrameTrack& scene, double percent, bool cycle);

/// `source`, snapped to its nearest frame, blended by `percent` toward `target`, snapped down.
[[nodiscard]] VertexFrame blend_frames(VertexFrame source, VertexFrame target, double percent);

/// The frames for a mix, or nothing if no MD2 clip plays. Of its two heaviest plays, the older is
/// blended toward the newer.
[[nodiscard]] std::optional<VertexFrame> vertex_frame(std::span<const Clip> clips, const Mix& mix);

[[nodiscard]] inline std::optional<VertexFrame> vertex_frame(const Graph& graph, const Mix& mix) {
  return vertex_frame(graph.clips(), mix);
}

/// The positions of an MD2 model's vertices in every frame, in the file's units and with Y up.
struct VertexModel {
  std::size_t vertex_count = 0;
  std::vector<std::string> frame_names;
  std::vector<glm::vec3> positions;  ///< Frame by frame.
};

/// Reads the bytes of an MD2 file. `file` is for diagnostics.
[[nodiscard]] Result<VertexModel> read_md2(std::string_view bytes, const std::string& file);

/// Writes the mixed positions of as many vertices as `positions` has room for. A frame that the
/// model lacks counts as its first or last.
void blend_vertices(const VertexModel& model, VertexFrame frame, std::span<glm::vec3> positions);

}  // namespace segue
