#pragma once

#include <string>

namespace segue {

/// A number for people: to `decimals` places, without trailing zeros.
[[nodiscard]] std::string rounded(double value, int decimals = 6);

}  // namespace segue
