#pragma once

#include <filesystem>
#include <vector>

#include <segue/graph/fields.hpp>
#include <segue/graph/file.hpp>
#include <segue/graph/graph.hpp>
#include <segue/graph/raw_asset.hpp>
#include <segue/graph/registry.hpp>

namespace segue {

struct LoadOptions {
  /// Every file of the graph is read through this, on the caller's thread.
  ReadFile read = read_file;
  /// Assets whose clips are wanted besides those that the graph's files name.
  std::vector<std::filesystem::path> more_assets;
  /// Clips to prepare for `Motion::root_motion`, by name.
  std::vector<std::string> root_motion_clips;
};

/// A graph without a rig: all that a server or a 2D game needs.
struct LoadedGraph {
  Graph graph;
  /// The character's skeleton and curves, to make a rig from. `Play::curves` indexes its clips.
  RawAsset asset;
  std::vector<std::filesystem::path> asset_files;
  Diagnostics warnings;
  std::vector<std::vector<ClipId>> more_clips;  ///< Those of each of `LoadOptions::more_assets`.
};

/// Whether `path` names a baked file, which it does by the extension `.segue`.
[[nodiscard]] bool is_baked_file(const std::filesystem::path& path);

/// Reads a graph file and all that it names, or gives all of their problems.
[[nodiscard]] Result<LoadedGraph> load_graph(const std::filesystem::path& path,
                                             const Registry& registry,
                                             const LoadOptions& options = {});

/// Reads asset files with the importers that their extensions name, and assembles them into one.
[[nodiscard]] Result<RawAsset> load_assets(std::span<const std::filesystem::path> paths,
                                           const Registry& registry,
                                           const ReadFile& read = read_file);

/// The fields of a graph file, for tools that describe them.
[[nodiscard]] Shape graph_file_shape();

}  // namespace segue
