#pragma once

#include <cstdint>
#include <string_view>

namespace segue {

enum class ValueType : std::uint8_t { number, boolean, text, trigger };

/// FNV-1a, continued from `hash`.
[[nodiscard]] constexpr std::uint64_t hash_text(std::string_view text,
                                                std::uint64_t hash = 0xCBF29CE484222325) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

/// Variables and expressions hold every value as a number: a boolean as 0 or 1, and a text as this
/// 53-bit code, which is the same in every graph and every process.
[[nodiscard]] constexpr double text_value(std::string_view text) {
  const std::uint64_t hash = hash_text(text);
  return static_cast<double>((hash ^ (hash >> 53)) & ((std::uint64_t{1} << 53) - 1));
}

}  // namespace segue
