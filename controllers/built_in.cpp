#include <segue/controllers/built_in.hpp>

namespace segue {

Registry built_in_controllers() {
  Registry registry;
  add_clip_controller(registry);
  add_sequence_controller(registry);
  add_random_controller(registry);
  add_switch_controller(registry);
  add_blend_controller(registry);
  add_subgraph_controller(registry);
  return registry;
}

}  // namespace segue
