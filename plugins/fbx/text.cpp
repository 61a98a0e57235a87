#include <algorithm>

#include "record.hpp"

namespace segue::fbx {
namespace {

/// Reads records of the form `Name: value, "value", *3 { a: 1,2,3 } { children }`.
class TextReader {
 public:
  explicit TextReader(std::string_view text) : text_{text} {}

  Record read() && {
    Record file;
    while (peek() != '\0') file.children.push_back(read_record(0));
    return file;
  }

 private:
  [[noreturn]] void refuse(const char* cause) const {
    const std::string_view before = text_.substr(0, at_);
    const Position place{1 + static_cast<int>(std::ranges::count(before, '\n')),
                         static_cast<int>(at_ - before.rfind('\n'))};
    throw importing::Refusal{
        {{}, place, "invalid-asset", at_ == text_.size() ? "the file ends too soon" : cause}};
  }

  /// The next character that is neither space nor comment, or NUL at the end.
  char peek() {
    while (at_ < text_.size()) {
      if (text_[at_] == ';') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (static_cast<unsigned char>(text_[at_]) <= ' ') {
        ++at_;
      } else {
        return text_[at_];
      }
    }
    return '\0';
  }

  bool accept(char c) {
    if (peek() != c) return false;
    ++at_;
    return true;
  }

  /// The text up to the next `c`, which it passes.
  std::string_view take_until(char c) {
    const std::size_t start = at_;
    at_ = std::min(text_.find(c, at_), text_.size());
    if (at_ == text_.size()) refuse("");
    return text_.substr(start, at_++ - start);
  }

  [[nodiscard]] std::string_view word() const {
    const auto ends_word = [](char c) {
      return static_cast<unsigned char>(c) <= ' ' || c == ',' || c == ':' || c == '{' || c == '}';
    };
    const std::string_view rest = text_.substr(at_);
    return {rest.begin(), std::ranges::find_if(rest, ends_word)};
  }

  [[nodiscard]] bool is_name(std::string_view next) const {
    return text_.substr(at_ + next.size()).starts_with(':');
  }

  Record read_record(int depth) {
    if (depth > max_depth) refuse("records are nested too deeply");
    Record record{word()};
    if (record.name.empty() || !is_name(record.name)) {
      refuse("expected a record's name and a colon");
    }
    at_ += record.name.size() + 1;
    while (read_value(record)) continue;
    if (!accept('{')) return record;
    while (!accept('}')) record.children.push_back(read_record(depth + 1));
    return record;
  }

  /// False once the record has no more values.
  bool read_value(Record& record) {
    if (accept(',')) return true;
    Value value;
    if (accept('"')) {
      value.bytes = take_until('"');
    } else if (accept('*')) {
      take_until('{');
      const std::string_view body = take_until('}');
      value = {.bytes = body.substr(body.find(':') + 1), .array_type = 't'};
    } else {
      const std::string_view next = word();
      if (next.empty() || is_name(next)) return false;
      if (!parse_number(next, value)) value = {.bytes = next};
      at_ += next.size();
    }
    record.values.push_back(value);
    return true;
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

Record read_text(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  return TextReader{text.substr(text.starts_with(byte_order_mark) ? 3 : 0)}.read();
}

}  // namespace segue::fbx
