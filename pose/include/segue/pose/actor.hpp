#pragma once

#include <filesystem>
#include <vector>

#include <segue/graph/load.hpp>
#include <segue/pose/rig.hpp>

namespace segue {

/// A graph and the rig that its assets make. Copies share both.
struct Actor {
  Graph graph;
  Rig rig;
  /// With `Graph::files`, what to watch for a hot reload. None if it came from a baked file.
  std::vector<std::filesystem::path> asset_files;
  Diagnostics warnings;                         ///< What its assets use that segue leaves out.
  std::vector<std::vector<ClipId>> more_clips;  ///< Those of each of `LoadOptions::more_assets`.
};

/// Compiles a loaded graph's rig.
[[nodiscard]] Result<Actor> make_actor(const LoadedGraph& loaded);

}  // namespace segue
