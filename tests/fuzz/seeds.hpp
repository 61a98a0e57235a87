#pragma once

#include <filesystem>

#include "fuzz/targets.hpp"

namespace segue::fuzz {

/// The files in a folder and those beneath it whose names end so, in order.
[[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                                          std::string_view ending = {});
[[nodiscard]] std::string bytes_of(const std::filesystem::path& file);

/// The files in `tests/fuzz/seeds/FOLDER`.
[[nodiscard]] Seeds written_seeds(std::string_view folder);

// Each asset has a clip called `dance`, or is a model for a motion of that name.

[[nodiscard]] Seeds gltf_seeds();
[[nodiscard]] Seeds binary_fbx_seeds();
[[nodiscard]] Seeds text_fbx_seeds();
[[nodiscard]] Seeds pmd_seeds();
[[nodiscard]] Seeds pmx_seeds();
[[nodiscard]] Seeds vmd_seeds();
[[nodiscard]] Seeds md2_seeds();

/// Each is a bundle with the graph files that it names.
[[nodiscard]] Seeds graph_seeds();
[[nodiscard]] Seeds scenario_seeds();

}  // namespace segue::fuzz
