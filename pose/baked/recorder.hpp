#pragma once

#include "ingredients.hpp"

namespace segue::baked {

/// Supplies a load from files, and keeps what it supplies.
class Recorder : public Supplier {
 public:
  using Supplier::Supplier;

  std::filesystem::path locate(const std::filesystem::path& from, std::string_view name) override;
  Result<std::string> read_graph(const std::filesystem::path& path) override;
  Result<NamedAsset> import(const std::filesystem::path& path,
                            std::span<const NamedAsset> earlier) override;
  Result<RawAsset> assemble(std::vector<NamedAsset> assets) override;
  Result<std::optional<PinnedClip>> pin(RawAsset& asset, const Pinning& pinning) override;

  /// Call once, after a load that succeeded.
  [[nodiscard]] Ingredients finish();

 private:
  struct Link {
    std::uint32_t from;
    std::string written;
    std::filesystem::path to;
  };

  Ingredients kept_;
  std::vector<Link> links_;
  std::map<std::filesystem::path, std::uint32_t> files_;  ///< As `GraphFile::links` counts them.
  /// Each file's path from the top graph's folder, as the first name for it spells that.
  std::map<std::filesystem::path, std::filesystem::path> names_;
};

}  // namespace segue::baked
