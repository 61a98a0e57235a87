#pragma once

#include <string>
#include <string_view>

#include "diagram.hpp"

namespace segue::draw {

/// How a kind of transition looks. Each differs from the others in its line and in its arrowhead.
struct Look {
  std::string_view name;  ///< Its class in the stylesheet.
  std::string_view head;  ///< A path whose tip is at the origin, pointing along x.
  std::string_view dot;   ///< Its attributes in the DOT language.
  std::string_view dot_head;
};

[[nodiscard]] Look look_of(Kind kind);
[[nodiscard]] std::string stylesheet(Theme theme);

}  // namespace segue::draw
