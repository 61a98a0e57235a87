#pragma once

// Graphs name assets, which would take most of each run to import. These are imported once.

#include <span>

#include <segue/segue.hpp>

namespace segue::fuzz {

/// The standard controllers, and an importer that knows the assets of the seeds by their names.
[[nodiscard]] const Registry& stock_registry();

/// Reads a bundle, which must outlive it, and those assets.
[[nodiscard]] LoadOptions stock_options(std::string_view bundle, std::string_view first_name);

/// Loads the first file of a bundle.
[[nodiscard]] Result<Actor> load_bundle(std::string_view bundle);

/// Graphs that between them use every feature. Each is like an edited form of the next.
[[nodiscard]] std::span<const Actor> stock_actors();

}  // namespace segue::fuzz
