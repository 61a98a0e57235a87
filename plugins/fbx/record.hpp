#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "importing/budget.hpp"

namespace segue::fbx {

inline constexpr int max_depth = 64;

/// A number, a string, or an array that is unpacked only if it is needed.
struct Value {
  double number = 0;
  std::int64_t integer = 0;
  std::string_view bytes;  ///< Of a string or an array; they lie in the file.
  char array_type = 0;     ///< The binary format's letter for it, or `t` for text.
  bool deflated = false;
  std::uint32_t count = 0;  ///< Of a binary array.
};

/// Both forms of FBX are trees of these.
struct Record {
  std::string_view name;
  std::vector<Value> values;
  std::vector<Record> children;

  /// The first child of that name, or an empty record.
  [[nodiscard]] const Record& operator[](std::string_view child) const;

  /// That value, or an empty one.
  [[nodiscard]] Value value(std::size_t index = 0) const {
    return index < values.size() ? values[index] : Value{};
  }
};

[[nodiscard]] bool is_binary(std::string_view bytes);

// Each gives the file's top-level records as the children of one.
[[nodiscard]] Record read_binary(std::string_view bytes);
[[nodiscard]] Record read_text(std::string_view text);

/// The numbers of the array that `record` holds. `T` is double or std::int64_t.
template <class T>
[[nodiscard]] std::vector<T> read_array(const Record& record, importing::Budget& budget);

/// `number` rounded toward zero, or 0 if that does not fit.
[[nodiscard]] std::int64_t to_integer(double number);

/// Reads a number of the text form. False if `text` is none.
bool parse_number(std::string_view text, Value& value);

}  // namespace segue::fbx
