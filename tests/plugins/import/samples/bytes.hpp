#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace segue::test {

/// Writes a binary file.
struct Bytes {
  template <class... T>
  Bytes& put(const T&... values) {
    (data.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    return *this;
  }

  /// `text`, cut or padded with NULs to `size` bytes.
  Bytes& field(std::string_view text, std::size_t size) {
    const std::size_t end = data.size() + size;
    data.append(text).resize(end);
    return *this;
  }

  Bytes& zeros(std::size_t size) { return field({}, size); }

  std::string data;
};

}  // namespace segue::test
