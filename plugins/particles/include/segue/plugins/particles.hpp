#pragma once

#include <segue/graph/registry.hpp>

namespace segue {

/// `particles`: a rate and bursts, scaled by the state's weight. The game gets events whose `value`
/// is how many particles to start, and these add up to the same at any frame rate.
void add_particles_controller(Registry& registry);

}  // namespace segue
