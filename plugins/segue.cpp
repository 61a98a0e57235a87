#include <segue/segue.hpp>

#include <segue/controllers/built_in.hpp>

#ifdef SEGUE_ACTIONS
#include <segue/plugins/actions.hpp>
#endif
#ifdef SEGUE_PARTICLES
#include <segue/plugins/particles.hpp>
#endif
#ifdef SEGUE_GLTF
#include <segue/plugins/gltf.hpp>
#endif
#ifdef SEGUE_ASEPRITE
#include <segue/plugins/aseprite.hpp>
#endif
#ifdef SEGUE_ASSIMP
#include <segue/plugins/assimp.hpp>
#endif
#ifdef SEGUE_FBX
#include <segue/plugins/fbx.hpp>
#endif
#ifdef SEGUE_LOTTIE
#include <segue/plugins/lottie.hpp>
#endif
#ifdef SEGUE_MD2
#include <segue/plugins/md2.hpp>
#endif
#ifdef SEGUE_MMD
#include <segue/plugins/mmd.hpp>
#endif
#ifdef SEGUE_SPINE
#include <segue/plugins/spine.hpp>
#endif

namespace segue {

Registry standard_registry() {
  Registry registry = built_in_controllers();
#ifdef SEGUE_ACTIONS
  add_actions_controller(registry);
#endif
#ifdef SEGUE_PARTICLES
  add_particles_controller(registry);
#endif
#ifdef SEGUE_GLTF
  registry.add(gltf_importer());
#endif
#ifdef SEGUE_ASEPRITE
  registry.add(aseprite_importer());
#endif
#ifdef SEGUE_ASSIMP
  registry.add(assimp_importer());
#endif
#ifdef SEGUE_FBX
  registry.add(fbx_importer());
#endif
#ifdef SEGUE_LOTTIE
  registry.add(lottie_importer());
#endif
#ifdef SEGUE_MD2
  registry.add(md2_importer());
#endif
#ifdef SEGUE_MMD
  registry.add(mmd_importer());
#endif
#ifdef SEGUE_SPINE
  registry.add(spine_importer());
#endif
  return registry;
}

Result<Actor> load(const std::filesystem::path& path, const Registry& registry,
                   const LoadOptions& options) {
  return load_graph(path, registry, options).and_then([](LoadedGraph&& loaded) {
    return make_rig(loaded.asset).map([&](Rig&& rig) {
      return Actor{std::move(loaded.graph), std::move(rig), std::move(loaded.asset_files),
                   std::move(loaded.warnings)};
    });
  });
}

}  // namespace segue
