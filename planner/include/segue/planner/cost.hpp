#pragma once

#include <compare>

#include <segue/planner/time.hpp>

namespace segue {

/// What routes are compared by: time with the transitions' costs added, then the number of hops.
struct Cost {
  Time time{};
  std::int64_t hops = 0;

  friend auto operator<=>(const Cost&, const Cost&) = default;
};

/// Dearer than every route.
inline constexpr Cost no_way{never, 0};

/// The sum, which is `no_way` only if a part is.
[[nodiscard]] constexpr Cost operator+(const Cost& a, const Cost& b) {
  if (a.time >= never || b.time >= never) return no_way;
  return {std::min(a.time + b.time, never - Time{1}), a.hops + b.hops};
}

}  // namespace segue
