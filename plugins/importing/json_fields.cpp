#include "importing/json_fields.hpp"

#include <algorithm>
#include <array>

namespace segue::importing {
namespace {

/// Where the string that opens at `quote` closes, or the text's size.
std::size_t closing_quote(std::string_view text, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

}  // namespace

bool has_outer_key(std::string_view bytes, std::initializer_list<std::string_view> keys) {
  const Result<std::string> decoded = decode_text(bytes, {});
  if (!decoded) return true;  // Whichever importer takes it reports the encoding.
  const std::string_view text = *decoded;
  std::string_view last_string;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '{' || c == '[') ++depth;
    if (c == '}' || c == ']') --depth;
    if (c == ':' && depth == 1 && std::ranges::find(keys, last_string) != keys.end()) return true;
    if (c != '"') continue;
    const std::size_t end = closing_quote(text, at);
    last_string = text.substr(at + 1, end - at - 1);
    at = end;
  }
  return false;
}

void refuse_at(const Json& place, std::string message) {
  throw Refusal{{{}, place.at, "invalid-asset", std::move(message)}};
}

const Json* optional_field(const Json& object, std::string_view key, Json::Kind kind) {
  constexpr std::array kinds{"null",     "true or false", "a number",
                             "a string", "an array",      "an object"};
  if (object.kind != Json::Kind::object) refuse_at(object, "this must be an object");
  const Json* member = object.find(key);
  if (member == nullptr || member->kind == Json::Kind::null) return nullptr;
  if (member->kind == kind) return member;
  refuse_at(*member, fmt::format("\"{}\" must be {}", key, kinds[static_cast<std::size_t>(kind)]));
}

const Json& field(const Json& object, std::string_view key, Json::Kind kind) {
  const Json* member = optional_field(object, key, kind);
  if (member == nullptr) refuse_at(object, fmt::format("\"{}\" is missing", key));
  return *member;
}

double number_field(const Json& object, std::string_view key) {
  return field(object, key, Json::Kind::number).number;
}

double number_field(const Json& object, std::string_view key, double absent) {
  const Json* member = optional_field(object, key, Json::Kind::number);
  return member == nullptr ? absent : member->number;
}

std::string text_field(const Json& object, std::string_view key, std::string_view absent) {
  const Json* member = optional_field(object, key, Json::Kind::string);
  return std::string{member == nullptr ? absent : member->text};
}

std::span<const Json> items_field(const Json& object, std::string_view key, Json::Kind kind) {
  const Json* member = optional_field(object, key, kind);
  return member == nullptr ? std::span<const Json>{} : member->items;
}

}  // namespace segue::importing
