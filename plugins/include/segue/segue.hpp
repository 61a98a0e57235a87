#pragma once

/// @file
/// All that a game needs, but for `<segue/graph/signals.hpp>`, which is slow to compile.

#include <filesystem>
#include <vector>

#include <segue/graph/character.hpp>
#include <segue/graph/load.hpp>
#include <segue/pose/crowd.hpp>
#include <segue/pose/pose.hpp>

namespace segue {

/// A graph and the rig that its assets make. Copies share both.
struct Actor {
  Graph graph;
  Rig rig;
  /// With `Graph::files`, what to watch for a hot reload.
  std::vector<std::filesystem::path> asset_files;
  Diagnostics warnings;  ///< What its assets use that segue leaves out.
};

/// The built-in controllers, and the plugins that segue was built with.
[[nodiscard]] Registry standard_registry();

/// Reads a graph file and all that it names, or gives all of their problems.
[[nodiscard]] Result<Actor> load(const std::filesystem::path& path,
                                 const Registry& registry = standard_registry(),
                                 const LoadOptions& options = {});

}  // namespace segue
