#include "fuzz/mutator.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace segue::fuzz {
namespace {

using Pieces = std::vector<std::string_view>;

// clang-format off
constexpr std::array numbers{
    "0", "0", "1", "1", "2", "3", "4", "8", "-1", "-0.0", "0.5", "0.25", "0.999999999", "0.001", "0.0009",
    "1e-9", "1e-40", "1e-300", "5e-324", "16", "100", "255", "256", "360", "10000", "32768", "65535", "999999",
    "1000000", "1000001", "1e12", "2147483647", "-2147483648", "4294967295", "4294967296", "3e38", "-3e38",
    "9223372036854775807", "-9223372036854775808", "1e39", "1.7e308", "-1.7e308", "1e999", "nan", "inf"};
// clang-format on
constexpr std::array values{"null", "true", "false", "0", "\"\"", "[]", "{}", "[0, 1]", "[[]]"};

const auto& pick(const auto& options, std::minstd_rand& random) {
  return options[random() % options.size()];
}

/// `piece` is a part of `text`, and `with` may be.
void replace(std::string& text, std::string_view piece, std::string_view with) {
  text.replace(piece.data() - text.data(), piece.size(), std::string{with});
}

/// The runs of characters that `belongs` accepts.
Pieces runs_of(std::string_view text, bool (*belongs)(unsigned char)) {
  Pieces runs;
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), belongs)) != text.end();) {
    at += runs.emplace_back(at, std::find_if_not(at, text.end(), belongs)).size();
  }
  return runs;
}

Pieces lines_of(std::string_view text) {
  return runs_of(text, [](unsigned char c) { return c != '\n'; });
}

/// The words that are numbers, or those that are not.
Pieces words_of(std::string_view text, bool numeric) {
  Pieces words = runs_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-';
  });
  std::erase_if(words, [&](std::string_view word) {
    return (word[0] == '-' || std::isdigit(word[0]) != 0) != numeric;
  });
  return words;
}

/// A member of a JSON object, or an element of an array.
struct Item {
  std::string_view whole;
  std::string_view value;
  std::string holder;  ///< The key of the nearest member round it, and the brackets opened since.
};

/// It goes by punctuation alone, so any text has some.
std::vector<Item> items_of(std::string_view text) {
  struct Open {
    std::size_t start;
    std::size_t value;
    std::string holder;
  };
  std::vector<Item> items;
  std::vector<Open> open;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    quoted = c != '\n' && quoted != (c == '"');
    if (quoted) continue;
    if (c == '{' || c == '[') {
      std::string holder = open.empty() ? "" : open.back().holder.substr(0, 32);
      if (!open.empty() && open.back().value > open.back().start) {
        holder = text.substr(open.back().start, open.back().value - open.back().start);
        std::erase_if(holder, [](char each) { return each <= ' '; });
      }
      open.push_back({at + 1, at + 1, holder + c});
    }
    if (open.empty()) continue;
    auto& [start, value, holder] = open.back();
    if (c == ':') value = at + 1;
    if (c != ',' && c != '}' && c != ']') continue;
    items.push_back({text.substr(start, at - start), text.substr(value, at - value), holder});
    start = value = at + 1;
    if (c != ',') open.pop_back();
  }
  return items;
}

void keep_each_once(std::vector<std::string>& texts) {
  std::ranges::sort(texts);
  texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
}

void replace_number(std::string& text, std::minstd_rand& random) {
  const Pieces own = words_of(text, true);
  if (own.empty()) return;
  const std::string_view number = pick(own, random);
  replace(text, number, random() % 4 == 0 ? pick(own, random) : pick(numbers, random));
}

}  // namespace

Mutator::Mutator(const std::vector<std::string>& donors) {
  for (const std::string& donor : donors) {
    for (const std::string_view word : words_of(donor, false)) words_.emplace_back(word);
    for (const std::string_view line : lines_of(donor)) lines_.emplace_back(line);
    for (const Item& item : items_of(donor)) items_[item.holder].emplace_back(item.whole);
  }
  keep_each_once(words_);
  keep_each_once(lines_);
  for (auto& [holder, items] : items_) keep_each_once(items);
}

void Mutator::mutate(std::string& text, std::minstd_rand& random) const {
  const auto roll = random() % 8;
  if (roll < 3) return replace_number(text, random);
  if (roll < 4) return replace_word(text, random);
  if (roll < 5 || text.find("\":") == std::string::npos) return edit_line(text, random);
  edit_item(text, random);
}

void Mutator::replace_word(std::string& text, std::minstd_rand& random) const {
  const Pieces own = words_of(text, false);
  if (own.empty()) return;
  const std::string_view word = pick(own, random);
  replace(text, word, random() % 2 == 0 ? pick(own, random) : pick(words_, random));
}

void Mutator::edit_line(std::string& text, std::minstd_rand& random) const {
  const Pieces own = lines_of(text);
  if (own.empty()) return;
  const std::string_view line = pick(own, random);
  const std::string other{random() % 2 == 0 ? pick(own, random) : pick(lines_, random)};
  replace(text, line, random() % 4 == 0 ? "" : other + '\n' + std::string{line});
}

void Mutator::edit_item(std::string& text, std::minstd_rand& random) const {
  const std::vector<Item> own = items_of(text);
  if (own.empty()) return;
  const Item& item = pick(own, random);
  const auto alike = items_.find(item.holder);
  const std::string whole{item.whole};
  const std::string other = alike == items_.end() ? whole : pick(alike->second, random);
  switch (random() % 8) {
    case 0: {
      const bool has_comma = text[item.whole.data() - text.data() + whole.size()] == ',';
      return replace(text, {item.whole.data(), whole.size() + (has_comma ? 1 : 0)}, "");
    }
    case 1:
      return replace(text, item.value, pick(values, random));
    case 2:
      return replace(text, item.value, pick(own, random).value);
    case 3:
      return replace(text, item.whole, whole + ',' + whole);
    case 4:
      return replace(text, item.whole, other);
    default:
      return replace(text, item.whole, other + ',' + whole);
  }
}

}  // namespace segue::fuzz
