#include <segue/segue.hpp>

#include <segue/controllers/built_in.hpp>

#include "shipped.hpp"

namespace segue {

Registry standard_registry() {
  Registry registry = built_in_controllers();
  add_shipped_plugins(registry);
  return registry;
}

Result<Actor> load(const std::filesystem::path& path, const Registry& registry,
                   const LoadOptions& options) {
  if (is_baked_file(path)) return load_baked(path, registry, options);
  return load_graph(path, registry, options).and_then(make_actor);
}

Result<Actor> load(std::span<const std::byte> baked, const Registry& registry,
                   const LoadOptions& options) {
  return load_baked(baked, registry, options);
}

}  // namespace segue
