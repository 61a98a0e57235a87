#pragma once

#include "diagram.hpp"

namespace segue::draw {

/// The room on a box's border for the time at which a route enters it.
struct TimeLabel {
  Box box;
  bool hangs_left = true;  ///< A shorter text keeps to the right end of the room.
};

/// Clear of every arrowhead, if any corner or side of the box is. A node that is on no route gets
/// room for the times that a page lays over it.
[[nodiscard]] TimeLabel time_label(const Diagram& diagram, const Node& node);

}  // namespace segue::draw
