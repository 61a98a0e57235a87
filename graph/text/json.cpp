#include <segue/graph/json.hpp>

#include <charconv>

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <segue/graph/file.hpp>

#include "limits.hpp"
#include "text/position.hpp"

namespace segue {
namespace {

/// Keeps RapidJSON from working on a copy of the stream, so that `Tell` is right in every callback.
struct TextStream : rapidjson::StringStream {
  using rapidjson::StringStream::StringStream;
};

/// Builds the tree from RapidJSON's callbacks, which give only the end of each token.
class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  TreeBuilder(std::string_view text, const TextStream& stream) : text_{text}, stream_{stream} {}

  bool Null() {
    add(Json::Kind::null);
    return has_room();
  }
  bool Bool(bool value) {
    add(Json::Kind::boolean).boolean = value;
    return has_room();
  }
  bool RawNumber(const char* digits, rapidjson::SizeType size, bool /*copy*/) {
    Json& json = add(Json::Kind::number);
    if (std::from_chars(digits, digits + size, json.number).ec == std::errc{}) return has_room();
    problem = {"", json.at, "json-syntax", "this number is out of range"};
    return false;
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    add(Json::Kind::string).text.assign(text, size);
    return has_room();
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    key_.assign(text, size);
    key_at_ = token_start();
    return true;
  }
  bool StartObject() { return open(Json::Kind::object); }
  bool StartArray() { return open(Json::Kind::array); }
  bool EndObject(rapidjson::SizeType /*size*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*size*/) { return close(); }

  Json root;
  Diagnostic problem;

 private:
  /// Where the token just read began: past the last one, and the separators and comments between.
  Position token_start() {
    std::size_t start = text_.find_first_not_of(" \t\r\n,:", token_end_);
    while (text_[start] == '/') {
      start = text_[start + 1] == '/' ? text_.find('\n', start) : text_.find("*/", start + 2) + 2;
      start = text_.find_first_not_of(" \t\r\n,:", start);
    }
    token_end_ = stream_.Tell();
    return positions_.at(start);
  }

  Json& add(Json::Kind kind) {
    Json& json = open_.empty() ? root : open_.back()->items.emplace_back();
    json.kind = kind;
    json.at = token_start();
    json.key = std::exchange(key_, {});
    json.key_at = std::exchange(key_at_, {});
    return json;
  }

  bool has_room() {
    if (++values_ <= max_json_values) return true;
    problem = {"", positions_.at(token_end_), "limit",
               fmt::format("there are more than {} JSON values", max_json_values)};
    return false;
  }

  bool open(Json::Kind kind) {
    open_.push_back(&add(kind));
    if (open_.size() <= max_json_depth) return has_room();
    problem = {"", open_.back()->at, "limit",
               fmt::format("JSON is nested more than {} deep", max_json_depth)};
    return false;
  }

  bool close() {
    token_end_ = stream_.Tell();
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  const TextStream& stream_;
  PositionCounter positions_{text_};
  std::size_t token_end_ = 0;
  std::size_t values_ = 0;
  std::vector<Json*> open_;
  std::string key_;
  Position key_at_;
};

/// What people most often mean where the parser stops, which is at `offset`.
std::string_view hint(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset);
  const auto starts = [&](auto... texts) { return (rest.starts_with(texts) || ...); };
  const auto is_digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
  if (rest.empty()) return " The file ends here; is a } or ] missing?";
  if (starts("'", "“", "”", "„", "‘")) return " Strings go in straight double quotes.";
  if (starts("\u00A0", "\u3000")) return " This is a no-break or wide space; use a plain one.";
  if (starts("\\")) return " In a path, write / or two backslashes.";
  if (starts(".")) return " A number starts with a digit, as in 0.5.";
  if (starts("True", "False")) return " Write true and false in lower case.";
  if (starts("NaN", "Infinity")) return " A number must be finite.";
  if (starts("```")) return " Remove the Markdown fence.";
  if (offset >= 2 && is_digit(offset - 2) && text[offset - 1] == ',' && is_digit(offset)) {
    return " Decimals take a point, as in 0.5.";
  }
  return "";
}

}  // namespace

Result<Json> parse_json(std::string_view bytes, const std::string& file) {
  Result<std::string> text = decode_text(bytes, file);
  if (!text) return tl::make_unexpected(text.error());
  // RapidJSON ends a comment only at a line feed, and would take the lines after a lone CR with it.
  for (std::size_t at = 0; (at = text->find('\r', at)) != std::string::npos; ++at) {
    if ((*text)[at + 1] != '\n') (*text)[at] = '\n';
  }

  // The builder stops the parser at the depth limit, which keeps its recursion shallow.
  constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseNumbersAsStringsFlag;
  TextStream stream{text->c_str()};
  TreeBuilder builder{*text, stream};
  const rapidjson::ParseResult parsed = rapidjson::Reader{}.Parse<flags>(stream, builder);
  if (!parsed.IsError()) return std::move(builder.root);
  if (parsed.Code() == rapidjson::kParseErrorTermination) {
    return failure(file, builder.problem.code, builder.problem.message, builder.problem.at);
  }
  std::string message = rapidjson::GetParseError_En(parsed.Code());
  if (parsed.Code() != rapidjson::kParseErrorDocumentEmpty) {
    message += hint(*text, parsed.Offset());
  }
  return failure(file, "json-syntax", std::move(message),
                 PositionCounter{*text}.at(parsed.Offset()));
}

}  // namespace segue
