#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <segue/graph/diagnostic.hpp>

namespace segue {

inline constexpr int max_json_depth = 256;

/// A JSON value that remembers where it was written.
struct Json {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  bool boolean = false;
  double number = 0;  ///< Always finite.
  std::string text;
  std::vector<Json> items;  ///< Of an array or an object, in file order, repeated keys included.
  std::string key;          ///< Its name, inside an object.
  Position at;
  Position key_at;

  /// The first member called `name`, or null.
  [[nodiscard]] const Json* find(std::string_view name) const {
    if (kind != Kind::object) return nullptr;
    for (const Json& item : items) {
      if (item.key == name) return &item;
    }
    return nullptr;
  }
};

/// Reads the bytes of a JSON file, in which comments and trailing commas are allowed.
[[nodiscard]] Result<Json> parse_json(std::string_view bytes, const std::string& file);

}  // namespace segue
