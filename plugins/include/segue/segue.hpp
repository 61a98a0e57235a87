#pragma once

/// @file
/// All that a game needs, but for `<segue/graph/signals.hpp>`, which is slow to compile.

#include <cstddef>
#include <filesystem>
#include <span>

#include <segue/baked/baked.hpp>
#include <segue/graph/character.hpp>
#include <segue/graph/load.hpp>
#include <segue/pose/crowd.hpp>
#include <segue/pose/pose.hpp>

namespace segue {

/// The built-in controllers, and the plugins that segue was built with.
[[nodiscard]] Registry standard_registry();

/// Reads a graph file and all that it names, or a baked `.segue` file, or gives all of their
/// problems.
[[nodiscard]] Result<Actor> load(const std::filesystem::path& path,
                                 const Registry& registry = standard_registry(),
                                 const LoadOptions& options = {});

/// Loads a baked file from memory, as `load_baked` does.
[[nodiscard]] Result<Actor> load(std::span<const std::byte> baked,
                                 const Registry& registry = standard_registry(),
                                 const LoadOptions& options = {});

}  // namespace segue
