#include <segue/graph/tokens.hpp>

#include <algorithm>
#include <charconv>

namespace segue {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

}  // namespace

Token next_token(std::string_view source, std::size_t offset) {
  using enum Token::Kind;
  offset = std::min(source.find_first_not_of(" \t\r\n", offset), source.size());
  const std::string_view rest = source.substr(offset);
  const auto token = [&](Token::Kind kind, std::size_t size, double value = 0) {
    return Token{kind, rest.substr(0, size), offset, offset + size, value};
  };
  if (rest.empty()) return token(end, 0);

  if (is_digit(rest[0]) || rest[0] == '.') {
    double value = 0;
    const auto [last, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    const auto size = std::max<std::size_t>(1, last - rest.data());
    return token(error == std::errc{} ? number : invalid, size, value);
  }
  if (is_letter(rest[0])) {
    const auto in_name = [](char c) { return is_letter(c) || is_digit(c) || c == '.'; };
    return token(name, std::ranges::find_if_not(rest, in_name) - rest.begin());
  }
  if (rest[0] == '\'' || rest[0] == '"') {
    const std::size_t close = rest.find(rest[0], 1);
    if (close == std::string_view::npos) return token(invalid, 1);
    return {text, rest.substr(1, close - 1), offset, offset + close + 1};
  }
  for (const std::string_view pair : {"**", "<=", ">=", "==", "!=", "&&", "||"}) {
    if (rest.starts_with(pair)) return token(symbol, 2);
  }
  const bool known = std::string_view{"+-*/<>!(),"}.find(rest[0]) != std::string_view::npos;
  return token(known ? symbol : invalid, 1);
}

}  // namespace segue
