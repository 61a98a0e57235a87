#include "recorder.hpp"

#include <algorithm>

namespace segue::baked {
namespace {

/// The length of the string, the comment or the one character that `json` begins with.
std::size_t first_piece(std::string_view json) {
  std::size_t end = 1;
  if (json.starts_with("//")) end = json.find_first_of("\r\n");
  if (json.starts_with("/*")) end = std::min(json.find("*/", 2), json.size()) + 2;
  if (json.starts_with('"')) {
    while (end < json.size() && json[end] != '"') end += json[end] == '\\' ? 2 : 1;
    ++end;
  }
  return std::min(end, json.size());
}

/// Comments are the authors' notes to each other, and not for a game's players. All else keeps its
/// line and column.
std::string without_comments(std::string_view json) {
  std::string kept;
  while (!json.empty()) {
    const std::string_view piece = json.substr(0, first_piece(json));
    json.remove_prefix(piece.size());
    if (!piece.starts_with('/')) kept += piece;
    if (!piece.starts_with("/*")) continue;
    for (const char c : piece) {
      if ((c & 0xC0) != 0x80) kept += c == '\n' || c == '\r' ? c : ' ';
    }
  }
  return kept;
}

}  // namespace

std::filesystem::path Recorder::locate(const std::filesystem::path& from, std::string_view name) {
  std::filesystem::path path = Supplier::locate(from, name);
  const std::filesystem::path source = from.lexically_normal();
  names_.try_emplace(path, path_beside(names_.at(source), name));
  links_.push_back({files_.at(source), std::string{name}, path});
  return path;
}

Result<std::string> Recorder::read_graph(const std::filesystem::path& path) {
  Result<std::string> text = Supplier::read_graph(path);
  if (!text) return text;
  const std::filesystem::path file = path.lexically_normal();
  const std::filesystem::path& name = names_.try_emplace(file, file.filename()).first->second;
  files_.emplace(file, kept_.graph_files.size());
  kept_.graph_files.push_back(
      {path_text(name), without_comments(decode_text(*text, {}).value_or(""))});
  return text;
}

Result<NamedAsset> Recorder::import(const std::filesystem::path& path,
                                    std::span<const NamedAsset> earlier) {
  Result<NamedAsset> imported = Supplier::import(path, earlier);
  if (!imported) return imported;
  files_.emplace(path, kept_.graph_files.size() + kept_.asset_files.size());
  AssetFile& file = kept_.asset_files.emplace_back();
  file.name = path_text(path.filename());
  file.is_more = !names_.contains(path);
  for (const RawClip& clip : imported->asset.clips) file.clips.push_back({clip.name, clip.alias});
  return imported;
}

Result<RawAsset> Recorder::assemble(std::vector<NamedAsset> assets) {
  Result<RawAsset> asset = Supplier::assemble(std::move(assets));
  if (!asset) return asset;
  kept_.asset = {asset->joints, asset->skins, asset->morphs};
  for (const RawClip& clip : asset->clips) {
    kept_.asset.clips.push_back(
        {clip.name, clip.alias, clip.duration, {}, clip.events, clip.frames});
  }
  return asset;
}

Result<std::optional<PinnedClip>> Recorder::pin(RawAsset& asset, const Pinning& pinning) {
  Result<std::optional<PinnedClip>> pinned = Supplier::pin(asset, pinning);
  kept_.pins.push_back({pinning});
  if (pinned && *pinned) kept_.pins.back().track = (*pinned)->track;
  return pinned;
}

Ingredients Recorder::finish() {
  for (const auto& [from, written, to] : links_) {
    kept_.graph_files[from].links.emplace(written, files_.at(to));
  }
  return std::move(kept_);
}

}  // namespace segue::baked
