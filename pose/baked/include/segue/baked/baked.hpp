#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <segue/pose/actor.hpp>

namespace segue {

inline constexpr std::size_t max_baked_bytes = std::size_t{1} << 30;

/// One file that holds a character's graphs, rig and compiled clips.
struct Baked {
  std::string bytes;
  std::vector<std::filesystem::path> sources;  ///< Every file that was read to make it.
  Diagnostics warnings;
};

/// Loads a graph file and all that it names, and bakes them. The options' further assets and
/// root-motion clips are baked in, and every load of the result has them.
[[nodiscard]] Result<Baked> bake(const std::filesystem::path& graph, const Registry& registry,
                                 const LoadOptions& options = {});

/// Verifies and loads a baked file. `registry` needs the controllers that its graphs use, and no
/// importer. `options` may ask only for further assets and root-motion clips that were baked in.
[[nodiscard]] Result<Actor> load_baked(const std::filesystem::path& path, const Registry& registry,
                                       const LoadOptions& options = {});

/// The same from memory, which may have any alignment and is not needed afterwards.
[[nodiscard]] Result<Actor> load_baked(std::span<const std::byte> bytes, const Registry& registry,
                                       const LoadOptions& options = {});

}  // namespace segue
