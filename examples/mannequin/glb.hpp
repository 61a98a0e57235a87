#pragma once

#include <filesystem>
#include <span>

#include "clip.hpp"
#include "figure.hpp"

namespace mannequin {

/// Writes a skinned figure, its face and its clips as binary glTF. False if the file cannot be
/// made.
[[nodiscard]] bool write_glb(const std::filesystem::path& path, const Figure& figure,
                             std::span<const Clip> clips);

}  // namespace mannequin
