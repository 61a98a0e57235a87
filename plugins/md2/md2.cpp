#include <segue/plugins/md2.hpp>

#include <cstdint>

#include "format.hpp"
#include "importing/byte_reader.hpp"

namespace segue {
namespace {

using namespace importing;

constexpr double frames_a_second = 10;
constexpr std::size_t frame_header_size = 40;
constexpr std::size_t vertex_size = 4;

struct Header {
  std::uint32_t version, skin_width, skin_height, frame_size;
  std::uint32_t skins, vertices, texture_coordinates, triangles, commands, frames;
  std::uint32_t skins_at, texture_coordinates_at, triangles_at, frames_at, commands_at, end_at;
};

struct PackedFrame {
  glm::vec3 scale;
  glm::vec3 offset;
  std::string_view name;
  std::string_view vertices;  ///< x, y, z and a normal, a byte each.
};

std::vector<PackedFrame> read_frames(std::string_view bytes) {
  ByteReader reader{bytes};
  if (reader.take(4) != "IDP2") refuse("this is not an MD2 file");
  const auto header = reader.read<Header>();
  if (header.version != 8) refuse("this is MD2 version {}, not 8", header.version);
  if (header.end_at > bytes.size()) {
    refuse("the file ends too soon: it has {} of its {} bytes", bytes.size(), header.end_at);
  }
  if (header.frames == 0) refuse("the model has no frames");
  const std::size_t vertex_bytes = vertex_size * header.vertices;
  if (header.frame_size < frame_header_size + vertex_bytes) {
    refuse("frames of {} bytes cannot hold {} vertices", header.frame_size, header.vertices);
  }
  if (header.frames_at < reader.offset()) refuse("the frames lie inside the header");

  reader.enter("frames");
  reader.take(header.frames_at - reader.offset());
  std::vector<PackedFrame> frames;
  for (std::uint32_t i = 0; i < header.frames; ++i) {
    frames.push_back(
        {reader.vector(), reader.vector(), reader.padded_text(16), reader.take(vertex_bytes)});
    reader.take(header.frame_size - frame_header_size - vertex_bytes);
  }
  return frames;
}

std::string_view stem(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

RawAsset read_scenes(const ImportRequest& request) {
  const std::vector<PackedFrame> frames = read_frames(request.bytes);
  RawAsset asset;
  for (std::size_t first = 0, end = 0; first < frames.size(); first = end) {
    const std::string_view name = stem(frames[first].name);
    while (end < frames.size() && stem(frames[end].name) == name) ++end;
    const double seconds = static_cast<double>(end - first) / frames_a_second;
    asset.clips.push_back(
        {.name = std::string{name},
         .duration = checked_duration(seconds, name),
         .frames = {.times = {0, seconds},
                    .frames = {static_cast<double>(first + 1), static_cast<double>(end)},
                    .format = md2::format}});
  }
  return asset;
}

VertexModel unpack(const std::vector<PackedFrame>& frames) {
  VertexModel model{.vertex_count = frames.front().vertices.size() / vertex_size};
  model.positions.reserve(model.vertex_count * frames.size());
  for (const PackedFrame& frame : frames) {
    model.frame_names.emplace_back(frame.name);
    for (std::size_t at = 0; at < frame.vertices.size(); at += vertex_size) {
      const auto byte = [&](int axis) { return std::uint8_t(frame.vertices[at + axis]); };
      const glm::vec3 z_up = glm::vec3{byte(0), byte(1), byte(2)} * frame.scale + frame.offset;
      model.positions.emplace_back(z_up.x, z_up.z, -z_up.y);
    }
  }
  return model;
}

}  // namespace

Importer md2_importer() { return {md2::format, {".md2"}, entry_point<read_scenes>}; }

Result<VertexModel> read_md2(std::string_view bytes, const std::string& file) {
  return catch_refusal(file, [&] { return unpack(read_frames(bytes)); });
}

}  // namespace segue
