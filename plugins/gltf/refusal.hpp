#pragma once

#include <string_view>
#include <utility>

#include <fmt/core.h>

#include <segue/graph/diagnostic.hpp>

namespace segue::gltf {

/// Ends an import. The importer's entry point catches it, and fills in the file's name.
struct Refusal {
  Diagnostic diagnostic;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw Refusal{{{}, {}, "invalid-asset", fmt::format(format, std::forward<Args>(args)...)}};
}

/// The item that an index from the file refers to.
template <class Items>
auto& item(const Items& items, int index, std::string_view kind) {
  if (index < 0 || std::cmp_greater_equal(index, items.size())) {
    refuse("{} {} does not exist; the file has {}", kind, index, items.size());
  }
  return items[index];
}

}  // namespace segue::gltf
