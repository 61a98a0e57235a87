#pragma once

#include <cstddef>

namespace segue::test {

/// How often the program has called `operator new`. Linking `test_allocations` makes it count.
[[nodiscard]] std::size_t allocations();

}  // namespace segue::test
