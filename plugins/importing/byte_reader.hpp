#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <glm/vec3.hpp>

#include "importing/refusal.hpp"

namespace segue::importing {

static_assert(std::endian::native == std::endian::little);

/// Reads a little-endian file, and refuses it rather than pass its end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_{bytes} {}

  /// Names the part of the file that follows, for diagnostics.
  void enter(const char* part) { part_ = part; }

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::size_t left() const { return bytes_.size() - offset_; }

  [[noreturn]] void refuse(std::string_view cause) const {
    importing::refuse("in the {}, at byte {}: {}", part_, offset_, cause);
  }

  std::string_view take(std::uint64_t size) {
    if (size > left()) refuse("the file ends too soon");
    offset_ += size;
    return bytes_.substr(offset_ - size, size);
  }

  /// A field of `size` bytes, up to its first NUL.
  std::string_view padded_text(std::size_t size) {
    const std::string_view field = take(size);
    return field.substr(0, field.find('\0'));
  }

  template <class T>
  T read() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  float finite() {
    const auto value = read<float>();
    if (!std::isfinite(value)) refuse("a number is not finite");
    return value;
  }

  glm::vec3 vector() { return {finite(), finite(), finite()}; }

  /// A count of items of at least `item_size` bytes, which the rest of the file has room for.
  template <class T = std::uint32_t>
  std::size_t count(std::size_t item_size) {
    const std::size_t items = read<T>();
    if (items > left() / item_size) {
      refuse(fmt::format("the file ends too soon for {} items", items));
    }
    return items;
  }

  /// Passes over a count, and that many items.
  template <class T = std::uint32_t>
  std::size_t skip_list(std::size_t item_size) {
    const std::size_t items = count<T>(item_size);
    take(items * item_size);
    return items;
  }

 private:
  std::string_view bytes_;
  std::size_t offset_ = 0;
  const char* part_ = "header";
};

}  // namespace segue::importing
