#include <segue/graph/load.hpp>

#include <fmt/core.h>

#include "load/loading.hpp"

namespace segue {
namespace {

Result<LoadedGraph> load(const std::filesystem::path& path, const Registry& registry,
                         const LoadOptions& options, Supplier& supplier) {
  if (!registry.repeated.empty()) {
    return failure("", "repeated-type",
                   fmt::format("the type \"{}\" is registered twice", registry.repeated.front()));
  }
  auto definition = std::make_shared<Definition>();
  definition->registry = registry;
  Loading loading{*definition, options, supplier};

  declare(loading, path);
  for (const auto stage : {load_clips, link_states, lower_transitions, link_layers}) {
    if (!loading.problems.stopped() && !loading.graphs.empty()) stage(loading);
  }
  for (const auto stage : {pin_roots, lay_out}) {
    if (loading.problems.count() == 0) stage(loading);
  }
  if (loading.problems.count() > 0) return tl::make_unexpected(loading.problems.take());

  prepare_routes(*definition);
  Diagnostics warnings = std::move(loading.asset.warnings);
  return LoadedGraph{Graph{std::move(definition)}, std::move(loading.asset),
                     std::move(loading.asset_files), std::move(warnings),
                     std::move(loading.more_clips)};
}

}  // namespace

tl::unexpected<Diagnostics> load_failure(const std::filesystem::path& path) {
  try {
    throw;
  } catch (const std::exception& error) {
    return failure(path_text(path), "load-failed", error.what());
  } catch (...) {
    return failure(path_text(path), "load-failed",
                   "something that is no std::exception was thrown");
  }
}

Result<LoadedGraph> load_graph(const std::filesystem::path& path, const Registry& registry,
                               const LoadOptions& options, Supplier& supplier) {
  try {
    return load(path, registry, options, supplier);
  } catch (...) {
    return load_failure(supplier.label(path));
  }
}

Result<LoadedGraph> load_graph(const std::filesystem::path& path, const Registry& registry,
                               const LoadOptions& options) {
  Supplier supplier{registry, options.read};
  return load_graph(path, registry, options, supplier);
}

Result<RawAsset> load_assets(std::span<const std::filesystem::path> paths, const Registry& registry,
                             const ReadFile& read) {
  Supplier supplier{registry, read};
  std::vector<NamedAsset> assets;
  for (const std::filesystem::path& path : paths) {
    try {
      Result<NamedAsset> asset = supplier.import(path, assets);
      if (!asset) return tl::make_unexpected(std::move(asset.error()));
      assets.push_back(std::move(*asset));
    } catch (...) {
      return load_failure(path);
    }
  }
  return assemble(std::move(assets));
}

}  // namespace segue
