#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include <segue/graph/importer.hpp>

#include "document.hpp"

namespace segue::gltf {

/// The bytes of a file's buffer views. Buffers are read, and views decompressed, on first use.
class Views {
 public:
  Views(const Document& document, const ImportRequest& request);

  /// Lasts as long as this object.
  [[nodiscard]] std::string_view bytes(int view);

  /// Counts memory that the import is about to fill. Shared, sparse and compressed data may make it
  /// far more than the files' size; past a generous multiple of that, this refuses.
  void reserve(std::size_t count, std::size_t bytes_each);

 private:
  std::string read_buffer(const BufferSource& source);
  std::string_view slice(int buffer, std::size_t offset, std::size_t length);
  std::string decompress(const tinygltf::Value& stream, int view);

  const Document& document_;
  const ImportRequest& request_;
  std::map<std::string_view, std::string> buffers_;  ///< By URI.
  std::map<int, std::string> decompressed_;
  std::size_t bytes_read_;
  std::size_t bytes_reserved_ = 0;
};

}  // namespace segue::gltf
