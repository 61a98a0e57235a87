#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

namespace segue::gltf {

/// The target of an animation channel that does not animate a node.
inline constexpr int no_node = -1;

struct BufferSource {
  std::string uri;  ///< Empty for a GLB's own chunk.
  std::size_t length = 0;
};

/// A file's description of itself. No buffer has been read yet.
struct Document {
  tinygltf::Model model;
  std::vector<BufferSource> buffers;
  std::string_view binary_chunk;  ///< Points into the file's bytes.
};

/// Reads the bytes of a glTF or GLB file, or throws a `Refusal`.
[[nodiscard]] Document read_document(std::string_view bytes, const std::string& file);

}  // namespace segue::gltf
