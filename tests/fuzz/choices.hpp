#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>

#include <segue/graph/ids.hpp>

namespace segue::fuzz {

/// Reads arguments from bytes. Most are sound, and past the end all bytes are 0.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : bytes_{bytes} {}

  [[nodiscard]] bool any_left() const { return !bytes_.empty(); }

  std::size_t below(std::size_t count) { return take<std::uint8_t>() % count; }
  bool one_in(std::size_t count) { return below(count) == count - 1; }

  /// One of `count`, or at times one that only some other graph has.
  template <class Id>
  Id id(std::size_t count) {
    if (count > 0 && !one_in(16)) return id_at<Id>(below(count));
    return id_at<Id>(one_in(2) ? UINT32_MAX : count + below(4));
  }

  double number() {
    using Limits = std::numeric_limits<double>;
    constexpr std::array odd{-1.0,
                             -0.0,
                             1e-9,
                             1e-4,
                             5e-324,
                             100.0,
                             1e4,
                             1e6,
                             1e7,
                             1e39,
                             1e300,
                             -1e300,
                             Limits::max(),
                             Limits::infinity(),
                             -Limits::infinity(),
                             Limits::quiet_NaN()};
    const std::size_t roll = below(64);
    if (roll < 52) return static_cast<double>(roll * roll) / 900;
    return roll < 63 ? odd[below(odd.size())] : take<double>();
  }

  float single() {
    const double wide = number();
    if (!(std::abs(wide) > std::numeric_limits<float>::max())) return static_cast<float>(wide);
    return std::numeric_limits<float>::infinity();
  }

  std::optional<double> maybe_number() {
    return one_in(4) ? std::optional{number()} : std::nullopt;
  }

  std::string_view text() {
    const std::size_t size = below(8);
    const std::string_view taken = bytes_.substr(0, size);
    bytes_.remove_prefix(taken.size());
    return taken;
  }

 private:
  template <class T>
  T take() {
    T value{};
    bytes_.remove_prefix(bytes_.copy(reinterpret_cast<char*>(&value), sizeof value));
    return value;
  }

  std::string_view bytes_;
};

}  // namespace segue::fuzz
