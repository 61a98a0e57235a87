#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace segue {

/// One JSON value, written out on one line.
class JsonText {
 public:
  using Member = std::pair<std::string_view, JsonText>;

  JsonText(std::nullptr_t) : text_{"null"} {}
  JsonText(bool value) : text_{value ? "true" : "false"} {}
  template <std::integral Whole>
  JsonText(Whole value) : text_{std::to_string(value)} {}
  /// In the fewest digits that read back the same; null unless it is finite.
  JsonText(double value);
  JsonText(float value);
  JsonText(std::string_view value);
  JsonText(const std::string& value) : JsonText{std::string_view{value}} {}
  JsonText(const char* value) : JsonText{std::string_view{value}} {}

  [[nodiscard]] static JsonText object(std::initializer_list<Member> members = {});

  template <class Range, class Write = std::identity>
  [[nodiscard]] static JsonText array(const Range& items, Write write = {}) {
    JsonText list{nullptr};
    list.text_ = "[]";
    for (const auto& item : items) list.append(JsonText(std::invoke(write, item)).text_);
    return list;
  }

  /// Adds a member to an object.
  JsonText& add(std::string_view key, const JsonText& value);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void append(std::string_view item);

  std::string text_;
};

}  // namespace segue
