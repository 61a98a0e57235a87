#pragma once

#include <string>

#include "diagram.hpp"

namespace segue::draw {

/// A diagram that has been laid out.
[[nodiscard]] std::string write_svg(const Diagram& diagram, const Options& options);

}  // namespace segue::draw
