#pragma once

#include <string_view>

#include <fmt/core.h>

#include <segue/graph/diagnostic.hpp>
#include <segue/graph/ids.hpp>

namespace segue {

[[nodiscard]] inline bool is_within(double value, double most) {
  return value >= 0 && value <= most;
}

[[nodiscard]] inline auto out_of_range(std::string_view what, double value, double most) {
  return failure("", "out-of-range",
                 fmt::format("{} must be from 0 to {}, not {}", what, most, value));
}

template <class Id, class List>
[[nodiscard]] bool is_in_list(Id id, const List& list) {
  return index(id) < list.size();
}

[[nodiscard]] inline auto unknown_id(std::string_view kind) {
  return failure("", fmt::format("unknown-{}", kind),
                 fmt::format("the character has no such {}", kind));
}

}  // namespace segue
