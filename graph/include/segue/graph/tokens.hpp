#pragma once

#include <cstdint>
#include <string_view>

namespace segue {

/// One word, number or sign of an expression. It points into the source.
struct Token {
  enum class Kind : std::uint8_t { end, number, name, text, symbol, invalid };

  Kind kind{};
  std::string_view spelling;  ///< Of a text, without its quotes.
  std::size_t offset = 0;     ///< Bytes into the source.
  std::size_t end = 0;
  double number = 0;

  [[nodiscard]] bool is(std::string_view symbol) const {
    return kind == Kind::symbol && spelling == symbol;
  }
};

/// The first token of an expression at or after `offset`.
[[nodiscard]] Token next_token(std::string_view source, std::size_t offset);

}  // namespace segue
