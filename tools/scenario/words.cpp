// The spelling of a scenario: words, quotes, comments and numbers.

#include <segue/scenario/words.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>

namespace segue::scenario {
namespace {

constexpr std::string_view blanks = " \t";

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// A `#` between a word and a digit is part of a numbered name, such as `Head#2`.
bool starts_comment(std::string_view text, std::size_t at) {
  if (text[at] != '#') return false;
  return at == 0 || is_blank(text[at - 1]) || at + 1 == text.size() || !is_digit(text[at + 1]);
}

std::size_t end_of_word(std::string_view text, std::size_t at) {
  while (at < text.size() && !is_blank(text[at]) && !starts_comment(text, at)) ++at;
  return at;
}

/// Where the line's comment starts, stepping over what is in quotes of either kind.
std::size_t end_of_command(std::string_view text, std::size_t at) {
  for (; at < text.size() && !starts_comment(text, at); ++at) {
    if (text[at] != '\'' && text[at] != '"') continue;
    const std::size_t closing = text.find(text[at], at + 1);
    if (closing != std::string_view::npos) at = closing;
  }
  return text.find_last_not_of(blanks, at - 1) + 1;
}

template <class Number>
std::optional<Number> to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return {};
  return std::isfinite(static_cast<double>(value)) ? std::optional{value} : std::nullopt;
}

std::string not_a_number(std::string_view what, const std::string& text) {
  std::string with_point = text;
  std::ranges::replace(with_point, ',', '.');
  return fmt::format(R"(expected {}, not "{}"{})", what, text,
                     to_number<double>(with_point) ? "; decimals take a point" : "");
}

std::string in_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n' || c == '\r') quoted += '\\';
    quoted += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  return quoted + '"';
}

template <class Part>
std::size_t find_part(Words& words, std::string_view kind, const std::string& name,
                      std::span<const Part> parts) {
  const auto found = std::ranges::find(parts, name, &Part::name);
  if (found != parts.end()) return static_cast<std::size_t>(found - parts.begin());
  Suggestion suggestion{name};
  for (const Part& part : parts) suggestion.consider(part.name);
  words.fail(fmt::format("unknown-{}", kind),
             fmt::format(R"(no {} "{}"{})", kind, name, suggestion.text()));
  return 0;
}

}  // namespace

Value to_value(const Literal& literal) {
  return std::visit([](const auto& value) { return Value{value}; }, literal);
}

std::string spell(std::string_view name) {
  const bool plain = !name.empty() && name.find_first_of(" \t\r\n\"#|") == std::string_view::npos;
  return plain && name != "event" ? std::string{name} : in_quotes(name);
}

std::string spell_value(const Literal& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return in_quotes(*text);
  return std::visit([](const auto& plain) { return fmt::format("{}", plain); }, value);
}

Words::Words(const std::filesystem::path& file, Line line, const Actor* actor)
    : file_{file}, line_{line}, actor_{actor} {
  move_to(0);
  last_ = next_;
}

bool Words::at_end() const {
  return problem_ || next_ == line_.text.size() || line_.text[next_] == '#';
}

bool Words::take(std::string_view keywords) {
  if (at_end() || line_.text[next_] != keywords.front()) return false;
  const std::size_t start = next_;
  std::size_t end = next_;
  while (!keywords.empty()) {
    const std::string_view keyword = keywords.substr(0, keywords.find(' '));
    keywords.remove_prefix(std::min(keyword.size() + 1, keywords.size()));
    const std::size_t from = std::min(line_.text.find_first_not_of(blanks, end), line_.text.size());
    end = end_of_word(line_.text, from);
    if (line_.text.substr(from, end - from) != keyword) return false;
  }
  last_ = start;
  move_to(end);
  return true;
}

void Words::require(std::string_view keyword) {
  if (take(keyword)) return;
  const std::string found = word(fmt::format(R"("{}")", keyword));
  fail("syntax", fmt::format(R"(expected "{}", not "{}")", keyword, found));
}

std::string Words::word(std::string_view what) {
  if (!begin(what)) return {};
  if (last_was_quoted()) return quoted_word();
  move_to(end_of_word(line_.text, last_));
  return std::string{line_.text.substr(last_, last_end_ - last_)};
}

std::string Words::rest(std::string_view what) {
  if (!begin(what)) return {};
  move_to(end_of_command(line_.text, last_));
  const std::string_view text = line_.text.substr(last_, last_end_ - last_);
  const bool quoted = last_was_quoted() && text.find('"', 1) == text.size() - 1;
  return std::string{quoted ? text.substr(1, text.size() - 2) : text};
}

std::filesystem::path Words::path() { return path_beside(file_, rest("a file")); }

double Words::number(std::string_view what) {
  const std::string text = word(what);
  const auto value = to_number<double>(text);
  if (!value) fail("syntax", not_a_number(what, text));
  return value.value_or(0);
}

double Words::number(std::string_view what, double min, double max) {
  const double value = number(what);
  if (value >= min && value <= max) return value;
  fail("out-of-range", fmt::format("expected {} from {} to {}, not {}", what, min, max, value));
  return min;
}

double Words::seconds() { return number("seconds", 0, max_seconds); }

std::uint64_t Words::count(std::string_view what) {
  const std::string text = word(what);
  const auto value = to_number<std::uint64_t>(text);
  if (!value) fail("syntax", fmt::format(R"(expected {}, from 0 up, not "{}")", what, text));
  return value.value_or(0);
}

double Words::tolerance() {
  if (at_end() || !line_.text.substr(next_).starts_with("+-")) return default_tolerance;
  move_to(next_ + 2);
  return number("a tolerance", 0, 1e9);
}

template <class Id>
Id Words::look_up(std::string_view what, Result<Id> (Graph::*find)(std::string_view) const) {
  const std::string name = word(what);
  if (problem_ || actor_ == nullptr) return {};
  const Result<Id> found = (actor_->graph.*find)(name);
  if (!found) fail(found.error());
  return found.value_or(Id{});
}

StateId Words::state() { return look_up("a state", &Graph::find_state); }
GraphId Words::graph() { return look_up("a graph", &Graph::find_graph); }
ClipId Words::clip() { return look_up("a clip", &Graph::find_clip); }
VariableId Words::variable() { return look_up("a variable", &Graph::find_variable); }

Literal Words::value(VariableId variable) {
  std::string text = word("a value");
  if (problem_ || actor_ == nullptr) return {};
  const Variable& known = actor_->graph.variable(variable);
  Literal value = text;
  if (!last_was_quoted()) {
    if (text == "true" || text == "false") value = text == "true";
    if (const auto number = to_number<double>(text)) value = *number;
  }
  if (known.type == ValueType::number) {
    if (!std::holds_alternative<double>(value)) {
      fail("wrong-type", not_a_number(fmt::format(R"(a number for "{}")", known.name), text));
    }
  } else if (known.type == ValueType::text) {
    if (!std::holds_alternative<std::string>(value)) {
      fail("wrong-type", fmt::format(R"("{}" holds text; write "{}" in quotes)", known.name, text));
    }
  } else if (!std::holds_alternative<bool>(value)) {
    fail("wrong-type",
         fmt::format(R"(expected true or false for "{}", not "{}")", known.name, text));
  }
  return value;
}

std::size_t Words::joint() {
  const std::string name = word("a joint");
  return actor_ != nullptr ? find_part(*this, "joint", name, actor_->rig.joints()) : 0;
}

std::size_t Words::morph() {
  const std::string name = word("a morph");
  return actor_ != nullptr ? find_part(*this, "morph", name, actor_->rig.morphs()) : 0;
}

void Words::fail(std::string code, std::string message, std::size_t bytes) {
  if (problem_) return;
  problem_ = {file_.string(), position_at(last_ + bytes), std::move(code), std::move(message)};
}

void Words::fail(const Diagnostics& problems) {
  fail(problems.front().code, problems.front().message);
}

void Words::finish() {
  if (at_end()) return;
  fail("syntax",
       fmt::format(R"(unexpected "{}"; a name with spaces goes in double quotes)", word("a word")));
}

std::string_view Words::read() const {
  const std::string_view text = line_.text.substr(0, last_end_);
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

bool Words::last_was_quoted() const { return line_.text.substr(last_).starts_with('"'); }

bool Words::begin(std::string_view what) {
  if (problem_) return false;
  last_ = at_end() ? last_end_ : next_;
  if (at_end()) fail("syntax", fmt::format("expected {}", what));
  return !problem_;
}

std::string Words::quoted_word() {
  std::string word;
  for (std::size_t at = last_ + 1; at < line_.text.size(); ++at) {
    char c = line_.text[at];
    if (c == '"') {
      move_to(at + 1);
      return word;
    }
    const char next = at + 1 < line_.text.size() ? line_.text[at + 1] : '\0';
    if (c == '\\' && (next == '"' || next == '\\' || next == 'n' || next == 'r')) {
      c = next == 'n' ? '\n' : next == 'r' ? '\r' : next;
      ++at;
    }
    word += c;
  }
  fail("syntax", "this double quote is never closed");
  return {};
}

void Words::move_to(std::size_t end) {
  last_end_ = end;
  next_ = std::min(line_.text.find_first_not_of(blanks, end), line_.text.size());
}

Position Words::position_at(std::size_t offset) const {
  const auto starts_character = [](char c) { return (c & 0xC0) != 0x80; };
  const auto before = std::ranges::count_if(line_.text.substr(0, offset), starts_character);
  return {line_.number, static_cast<int>(before) + 1};
}

}  // namespace segue::scenario
