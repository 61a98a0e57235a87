#include <segue/graph/supplier.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <segue/graph/json.hpp>

#include "asset/root_track.hpp"

namespace segue {
namespace {

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path_text(path.extension());
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

tl::unexpected<Diagnostics> refuse_baked(const std::filesystem::path& path) {
  return failure(path_text(path), "baked-file",
                 "a baked file cannot be used here; name the file that it was baked from");
}

}  // namespace

bool is_baked_file(const std::filesystem::path& path) { return extension_of(path) == ".segue"; }

Supplier::~Supplier() = default;

std::filesystem::path Supplier::locate(const std::filesystem::path& from, std::string_view name) {
  return path_beside(from, name);
}

std::filesystem::path Supplier::label(const std::filesystem::path& path) { return path; }

Result<std::string> Supplier::read_graph(const std::filesystem::path& path) {
  return is_baked_file(path) ? refuse_baked(path) : read_(path, max_text_bytes);
}

Result<NamedAsset> Supplier::import(const std::filesystem::path& path,
                                    std::span<const NamedAsset> earlier) {
  if (is_baked_file(path)) return refuse_baked(path);
  const std::string extension = extension_of(path);
  const Result<std::string> bytes = read_(path, max_asset_bytes);
  if (!bytes) return tl::make_unexpected(bytes.error());

  ImportRequest request{path, *bytes, read_};
  const auto rig =
      std::ranges::find_if(earlier, [](const NamedAsset& a) { return !a.asset.joints.empty(); });
  if (rig != earlier.end()) {
    request.rig = &rig->asset;
    request.rig_path = rig->file;
  }
  std::vector<std::string> formats;
  for (const Importer& importer : registry_.importers) {
    formats.push_back(fmt::format("{} ({})", importer.name, fmt::join(importer.extensions, " ")));
    if (std::ranges::count(importer.extensions, extension) == 0) continue;
    if (importer.recognises != nullptr && !importer.recognises(*bytes)) continue;
    return importer.read(request).map([&](RawAsset&& asset) {
      return NamedAsset{path_text(path), std::move(asset)};
    });
  }
  // A file that is not even JSON is better told so than that it is no known kind of JSON.
  if (const Result<Json> json = extension == ".json" ? parse_json(*bytes, path_text(path)) : Json{};
      !json) {
    return tl::make_unexpected(json.error());
  }
  return failure(
      path_text(path), "unknown-format",
      fmt::format("no importer reads this file; there are: {}", fmt::join(formats, ", ")));
}

Result<RawAsset> Supplier::assemble(std::vector<NamedAsset> assets) {
  return segue::assemble(std::move(assets));
}

Result<std::optional<PinnedClip>> Supplier::pin(RawAsset& asset, const Pinning& pinning) {
  RawClip copy = asset.clips[index(pinning.clip)];
  const std::optional<int> root = pinning.root ? pinning.root : moving_root(asset, copy);
  // A clip that leaves the root alone, as on an upper layer, must go on doing so.
  const auto moves_root = [&](const RawCurve& curve) {
    return curve.channel != Channel::morph && curve.target <= root;
  };
  if (!root || std::ranges::none_of(copy.curves, moves_root)) return std::nullopt;

  PinnedClip pinned{static_cast<std::uint32_t>(asset.clips.size()),
                    pin_root(asset, copy, *root, pinning.yaw)};
  asset.clips.push_back(std::move(copy));
  return pinned;
}

}  // namespace segue
