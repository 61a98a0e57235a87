#pragma once

#include <filesystem>

#include <segue/graph/registry.hpp>

namespace segue {

/// Adds the controllers and importers of the shared library at `path`, or else changes nothing.
/// This runs the library's code, so load only what you trust. The library stays loaded for as long
/// as the registry, a copy of it, or a graph that was loaded with it.
[[nodiscard]] Result<void> load_plugin(const std::filesystem::path& path, Registry& registry);

}  // namespace segue
