#pragma once

#include <string_view>
#include <utility>

#include "importing/refusal.hpp"

namespace segue::gltf {

using importing::refuse;

/// The item that an index from the file refers to.
template <class Items>
auto& item(const Items& items, int index, std::string_view kind) {
  if (index < 0 || std::cmp_greater_equal(index, items.size())) {
    refuse("{} {} does not exist; the file has {}", kind, index, items.size());
  }
  return items[index];
}

}  // namespace segue::gltf
