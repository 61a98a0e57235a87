#include <segue/pose/actor.hpp>

namespace segue {

Result<Actor> make_actor(const LoadedGraph& loaded) {
  return make_rig(loaded.asset).map([&](Rig&& rig) {
    return Actor{loaded.graph, std::move(rig), loaded.asset_files, loaded.warnings,
                 loaded.more_clips};
  });
}

}  // namespace segue
