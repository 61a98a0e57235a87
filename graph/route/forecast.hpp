#pragma once

#include <span>

#include "route/inputs.hpp"
#include "route/scratch.hpp"

namespace segue {

struct Answer {
  Status status = Status::unreachable;
  Time arrives = never;
  bool exact = false;
  bool may_open = false;  ///< It is blocked, but might not be if it set off later.
  Reads reads = 0;        ///< What the answer depends on.
  Reason reason;
  std::span<const Leg> legs;  ///< In the scratch, until the next answer for the same graph.
};

/// What a request for `target` would come to in `world` at `now`. For the pending target, that is
/// the rest of the route under way.
[[nodiscard]] Answer find_route(Inputs& inputs, const World& world, StateId target, Time now,
                                Scratch& scratch);

}  // namespace segue
