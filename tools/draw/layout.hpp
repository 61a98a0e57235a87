#pragma once

#include "diagram.hpp"

namespace segue::draw {

/// Gives each node its box and each line its course, or refuses a diagram that is too large.
[[nodiscard]] Result<Diagram> lay_out(const Diagram& diagram);

}  // namespace segue::draw
