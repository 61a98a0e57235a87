#include "samples/md2_file.hpp"

#include <cstdint>

#include <fmt/core.h>

#include "samples/bytes.hpp"

namespace segue::test {

std::string md2_file(const std::vector<std::pair<std::string, int>>& scenes, int vertices) {
  Bytes frames;
  int count = 0;
  for (const auto& [stem, length] : scenes) {
    for (int i = 1; i <= length; ++i) {
      frames.put(1.0F, 2.0F, 1.0F, static_cast<float>(++count), 0.0F, 3.0F);
      frames.field(fmt::format("{}{:03}", stem, i), 16);
      for (int v = 0; v < vertices; ++v) frames.put('\0', static_cast<std::uint8_t>(v)).zeros(2);
    }
  }
  const int start = 68;
  const int end = start + static_cast<int>(frames.data.size());
  Bytes header{"IDP2"};
  header.put(8, 0, 0, 40 + 4 * vertices, 0, vertices, 0, 0, 0, count);
  return header.put(start, start, start, start, end, end).data + frames.data;
}

}  // namespace segue::test
