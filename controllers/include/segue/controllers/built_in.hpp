#pragma once

#include <segue/graph/registry.hpp>

namespace segue {

void add_clip_controller(Registry& registry);
void add_sequence_controller(Registry& registry);
void add_random_controller(Registry& registry);
void add_switch_controller(Registry& registry);
void add_blend_controller(Registry& registry);
void add_subgraph_controller(Registry& registry);

/// A registry with all of the above and no importers: enough for a game that plays its own clips.
[[nodiscard]] Registry built_in_controllers();

}  // namespace segue
