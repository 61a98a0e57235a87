#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string_view>

#include <rapidjson/document.h>

#include "item.hpp"

namespace segue::gltf {

using rapidjson::Value;

/// The member at the end of a path of names, or null.
template <class... Names>
Value* find(Value& object, const char* name, Names... rest) {
  if (!object.IsObject()) return nullptr;
  const auto found = object.FindMember(name);
  if (found == object.MemberEnd()) return nullptr;
  if constexpr (sizeof...(rest) == 0) {
    return &found->value;
  } else {
    return find(found->value, rest...);
  }
}

inline std::string_view text_of(const Value* value) {
  if (value == nullptr || !value->IsString()) return {};
  return {value->GetString(), value->GetStringLength()};
}

inline std::span<Value> objects_in(Value& object, const char* name) {
  Value* list = find(object, name);
  if (list == nullptr) return {};
  if (!list->IsArray() || !std::all_of(list->Begin(), list->End(), std::mem_fn(&Value::IsObject))) {
    refuse("\"{}\" is not a list of objects", name);
  }
  return {list->Begin(), list->Size()};
}

}  // namespace segue::gltf
