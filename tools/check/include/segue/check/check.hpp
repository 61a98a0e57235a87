#pragma once

#include <vector>

#include <segue/segue.hpp>

namespace segue::check {

/// Something that loads, but is unlikely to be what its author meant.
struct Finding {
  Diagnostic diagnostic;  ///< A warning, at the place of the state, transition or variable.
  StateId state = StateId::none;
  TransitionId transition = TransitionId::none;
};

/// In order of file and place. A sound graph has none.
[[nodiscard]] std::vector<Finding> find_faults(const Actor& actor);

}  // namespace segue::check
