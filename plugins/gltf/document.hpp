#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

namespace segue::gltf {

struct ChannelSource {
  std::optional<int> node;
  std::string path;
  int input = 0;  ///< An accessor, as is `output`.
  int output = 0;
  std::string interpolation;
};

struct AnimationSource {
  std::string name;
  std::vector<ChannelSource> channels;
};

struct BufferSource {
  std::string uri;  ///< Empty for a GLB's own chunk.
  std::size_t length = 0;
};

/// A file's description of itself. No buffer has been read yet.
struct Document {
  tinygltf::Model model;
  std::vector<BufferSource> buffers;
  std::vector<AnimationSource> animations;
  std::string_view binary_chunk;  ///< Points into the file's bytes.
};

/// Reads the bytes of a glTF or GLB file, or throws a `Refusal`.
[[nodiscard]] Document read_document(std::string_view bytes, const std::string& file);

}  // namespace segue::gltf
