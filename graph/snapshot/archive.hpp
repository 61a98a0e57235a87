#pragma once

#include <bit>
#include <cmath>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include <segue/graph/plan.hpp>
#include <segue/planner/playhead.hpp>

namespace segue {

static_assert(std::endian::native == std::endian::little);

/// Writes values as bytes or reads them back, so that one `list_fields(archive, value)` for a type
/// does both. Numbers are little-endian, and a list follows its 64-bit count.
///
/// Bytes that are read may be forged. A value that no character can have makes the archive unsound,
/// and from then on nothing more is read.
class Archive {
 public:
  /// For writing.
  Archive() = default;
  /// For reading.
  explicit Archive(std::string_view bytes) : left_{bytes}, is_reading_{true} {}

  /// Numbers must be finite, and times from 0 to `never`. Tells whether all is sound so far.
  bool operator()(auto&... values) {
    (visit(values), ...);
    return is_sound_;
  }

  /// Tells whether all is sound so far.
  bool require(bool holds) { return is_sound_ = is_sound_ && (holds || !is_reading_); }

  /// A boolean or an enumerator, as one byte.
  template <class T>
  void up_to(T last, T& value) {
    auto byte = static_cast<std::uint8_t>(value);
    copy(&byte, 1);
    if (require(byte <= static_cast<std::uint8_t>(last))) value = static_cast<T>(byte);
  }

  /// Bytes that may hold anything.
  void copy(void* bytes, std::size_t size) {
    if (!is_reading_) {
      written_.append(static_cast<const char*>(bytes), size);
    } else if (size > 0 && require(size <= left_.size())) {
      std::memcpy(bytes, left_.data(), size);
      left_.remove_prefix(size);
    }
  }

  [[nodiscard]] std::string take_written() { return std::move(written_); }
  [[nodiscard]] std::string_view unread() const { return left_; }
  [[nodiscard]] bool is_read_whole() const { return is_sound_ && left_.empty(); }

 private:
  template <class T>
  void visit(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      up_to(true, value);
    } else if constexpr (std::is_same_v<T, Time>) {
      copy(&value, sizeof value);
      require(value >= Time{} && value <= never);
    } else if constexpr (std::is_floating_point_v<T>) {
      copy(&value, sizeof value);
      require(std::isfinite(value));
    } else if constexpr (requires { list_fields(*this, value); }) {
      list_fields(*this, value);
    } else if constexpr (requires { value.resize(0); }) {
      visit_list(value);
    } else {
      static_assert(std::is_integral_v<T> || (std::is_enum_v<T> && sizeof value == 4),
                    "only whole numbers and ids have no listing");
      copy(&value, sizeof value);
    }
  }

  /// The list grows as its items are read, so a count cannot take more memory than its bytes.
  template <class List>
  void visit_list(List& list) {
    std::uint64_t count = list.size();
    visit(count);
    for (std::size_t i = 0; i < count && is_sound_; ++i) {
      if (is_reading_) list.push_back({});
      visit(list[i]);
    }
  }

  std::string written_;
  std::string_view left_;
  bool is_reading_ = false;
  bool is_sound_ = true;
};

inline void list_fields(Archive& archive, Status& status) { archive.up_to(Status::failed, status); }

inline void list_fields(Archive& archive, Ramp& ramp) {
  archive.copy(&ramp.since, sizeof ramp.since);
  archive(ramp.value, ramp.rate);
  archive.require(ramp.is_sound());
}

}  // namespace segue
