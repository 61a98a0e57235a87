#pragma once

#include <string_view>

#include <fmt/core.h>

#include <segue/graph/diagnostic.hpp>
#include <segue/graph/mix.hpp>

namespace segue {

[[nodiscard]] inline bool is_within(double value, double most) {
  return value >= 0 && value <= most;
}

[[nodiscard]] inline auto out_of_range(std::string_view what, double value, double most) {
  return failure("", "out-of-range",
                 fmt::format("{} must be from 0 to {}, not {}", what, most, value));
}

[[nodiscard]] inline Result<void> check_weights(const LayerStyle& style) {
  if (!is_within(style.rate, 1)) return out_of_range("a layer's rate", style.rate, 1);
  for (const float weight : style.mask) {
    if (!is_within(weight, 1)) return out_of_range("a mask's weight", weight, 1);
  }
  return {};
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
