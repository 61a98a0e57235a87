#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include <segue/graph/json.hpp>

#include "importing/refusal.hpp"

namespace segue::importing {

/// Whether a JSON file's outermost object has one of `keys`. It tells apart the formats that share
/// `.json` without parsing, so that a damaged file still reaches its importer.
[[nodiscard]] bool has_outer_key(std::string_view bytes,
                                 std::initializer_list<std::string_view> keys);

[[noreturn]] void refuse_at(const Json& place, std::string message);

/// A member of that kind, or null if it is absent. One of another kind is refused.
[[nodiscard]] const Json* optional_field(const Json& object, std::string_view key, Json::Kind kind);

[[nodiscard]] const Json& field(const Json& object, std::string_view key, Json::Kind kind);

[[nodiscard]] double number_field(const Json& object, std::string_view key);
[[nodiscard]] double number_field(const Json& object, std::string_view key, double absent);
[[nodiscard]] std::string text_field(const Json& object, std::string_view key,
                                     std::string_view absent);

/// The items of an array or an object that may be absent.
[[nodiscard]] std::span<const Json> items_field(const Json& object, std::string_view key,
                                                Json::Kind kind);

}  // namespace segue::importing
