#pragma once

#include <compare>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <segue/graph/assemble.hpp>
#include <segue/graph/load.hpp>
#include <segue/graph/root_track.hpp>

namespace segue {

/// A clip whose root a graph wants pinned, and how.
struct Pinning {
  ClipId clip{};
  std::optional<int> root;  ///< The joint that the graph names, if it names one.
  bool yaw = false;

  friend auto operator<=>(const Pinning&, const Pinning&) = default;
};

/// All that a load takes from files and curves. This one reads and imports them. Baking derives
/// one that keeps its answers, and one that gives them again.
class Supplier {
 public:
  /// Both must outlive it.
  Supplier(const Registry& registry, const ReadFile& read) : registry_{registry}, read_{read} {}
  Supplier(const Supplier&) = delete;
  Supplier& operator=(const Supplier&) = delete;
  virtual ~Supplier();

  /// The file that `name`, written in the graph file `from`, refers to.
  virtual std::filesystem::path locate(const std::filesystem::path& from, std::string_view name);
  /// What diagnostics and `Graph::files` call a graph file.
  virtual std::filesystem::path label(const std::filesystem::path& path);
  /// Asked once for each graph file, before any asset.
  virtual Result<std::string> read_graph(const std::filesystem::path& path);
  /// Reads an asset with the importer that its extension names. Asked once for each.
  virtual Result<NamedAsset> import(const std::filesystem::path& path,
                                    std::span<const NamedAsset> earlier);
  /// As `segue::assemble`.
  virtual Result<RawAsset> assemble(std::vector<NamedAsset> assets);
  /// Adds the pinned copy to the asset's clips, or gives nothing if the clip leaves the root alone.
  /// Asked once for each pinning.
  virtual Result<std::optional<PinnedClip>> pin(RawAsset& asset, const Pinning& pinning);

 private:
  const Registry& registry_;
  const ReadFile& read_;
};

/// Loads a graph from what `supplier` gives, in place of `LoadOptions::read`.
[[nodiscard]] Result<LoadedGraph> load_graph(const std::filesystem::path& path,
                                             const Registry& registry, const LoadOptions& options,
                                             Supplier& supplier);

/// For use in a `catch` block: what a plugin, a `ReadFile` or a lack of memory threw while `path`
/// was being loaded.
[[nodiscard]] tl::unexpected<Diagnostics> load_failure(const std::filesystem::path& path);

}  // namespace segue
