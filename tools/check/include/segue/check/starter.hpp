#pragma once

#include <filesystem>
#include <span>
#include <string>

#include <segue/segue.hpp>

namespace segue::check {

/// A first graph for some assets, which checks clean, and a scenario that it passes.
struct Starter {
  std::filesystem::path graph_file;
  std::string graph;
  std::filesystem::path scenario_file;
  std::string scenario;
  Diagnostics warnings;
};

/// The files are named after the first asset, and meant for `folder`. Nothing is written.
[[nodiscard]] Result<Starter> make_starter(std::span<const std::filesystem::path> assets,
                                           const std::filesystem::path& folder,
                                           const Registry& registry);

/// How a file in `folder` names `file`.
[[nodiscard]] std::string path_from(const std::filesystem::path& folder,
                                    const std::filesystem::path& file);

}  // namespace segue::check
