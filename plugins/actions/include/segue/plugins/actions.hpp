#pragma once

#include <segue/graph/registry.hpp>

namespace segue {

/// `actions`: sets variables and emits events as its state is entered and left.
void add_actions_controller(Registry& registry);

}  // namespace segue
