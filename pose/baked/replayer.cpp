#include "replayer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "refusal.hpp"

namespace segue::baked {
namespace {

namespace fs = std::filesystem;

fs::path text_path(const std::string& text) { return std::u8string{text.begin(), text.end()}; }

/// Supplies a load from what was kept of an earlier one, and reads no file. Its paths are a file's
/// number and then its name.
class Replayer : public Supplier {
 public:
  Replayer(Ingredients kept, const fs::path& file, const Registry& registry, const ReadFile& read)
      : Supplier{registry, read}, kept_{std::move(kept)}, file_{file} {
    for (const GraphFile& graph : kept_.graph_files) add_path(graph.name);
    for (const AssetFile& asset : kept_.asset_files) add_path(asset.name);
    std::uint32_t tracks = 0;
    for (Pin& pin : kept_.pins) {
      std::optional<PinnedClip>& pinned = pins_[pin.pinning];
      if (pin.track) pinned = {tracks++, std::move(*pin.track)};
    }
  }

  [[nodiscard]] const fs::path& top() const { return paths_.front(); }

  /// The options that the graph was baked with, followed by `asked`.
  [[nodiscard]] Result<LoadOptions> options_with(const LoadOptions& asked) const {
    LoadOptions all{.root_motion_clips = kept_.root_motion_clips};
    all.root_motion_clips.insert(all.root_motion_clips.end(), asked.root_motion_clips.begin(),
                                 asked.root_motion_clips.end());
    const std::vector<AssetFile>& assets = kept_.asset_files;
    const auto asset_paths = std::span{paths_}.last(assets.size());
    for (std::size_t i = 0; i < assets.size(); ++i) {
      if (assets[i].is_more) all.more_assets.push_back(asset_paths[i]);
    }
    for (const fs::path& path : asked.more_assets) {
      const std::string name = path_text(path.filename());
      const auto count = std::ranges::count(assets, name, &AssetFile::name);
      if (count != 1) return refuse_asset(name, count);
      all.more_assets.push_back(
          asset_paths[std::ranges::find(assets, name, &AssetFile::name) - assets.begin()]);
    }
    return all;
  }

  fs::path locate(const fs::path& from, std::string_view name) override {
    const auto& links = kept_.graph_files[numbers_.at(from)].links;
    const auto link = links.find(name);
    return link != links.end() && link->second < paths_.size() ? paths_[link->second] : fs::path{};
  }

  fs::path label(const fs::path& path) override {
    const GraphFile* graph = graph_at(path);
    if (graph == nullptr || (path == top() && !file_.empty())) return file_;
    return file_.empty() ? text_path(graph->name) : fs::path{file_} += text_path('/' + graph->name);
  }

  Result<std::string> read_graph(const fs::path& path) override {
    GraphFile* graph = graph_at(path);
    if (graph == nullptr) return damaged("it lacks a graph file");
    return std::move(graph->text);
  }

  Result<NamedAsset> import(const fs::path& path, std::span<const NamedAsset>) override {
    const auto number = numbers_.find(path);
    if (number == numbers_.end() || number->second < kept_.graph_files.size()) {
      return damaged("it lacks an asset");
    }
    NamedAsset named;
    for (ClipName& clip : kept_.asset_files[number->second - kept_.graph_files.size()].clips) {
      named.asset.clips.push_back({std::move(clip.name), std::move(clip.alias)});
    }
    return named;
  }

  Result<RawAsset> assemble(std::vector<NamedAsset> assets) override {
    std::size_t clips = 0;
    for (const NamedAsset& named : assets) clips += named.asset.clips.size();
    if (clips != kept_.asset.clips.size()) return damaged("its clips are not those of its assets");
    return std::move(kept_.asset);
  }

  Result<std::optional<PinnedClip>> pin(RawAsset& asset, const Pinning& pinning) override {
    const auto found = pins_.find(pinning);
    if (found == pins_.end()) {
      return failure(
          path_text(file_), "not-baked",
          fmt::format("\"{:.200}\" was not baked for root motion; name it with --root-motion",
                      asset.clips[index(pinning.clip)].name));
    }
    std::optional<PinnedClip> pinned = std::move(found->second);
    if (pinned) pinned->curves += static_cast<std::uint32_t>(asset.clips.size());
    return pinned;
  }

 private:
  void add_path(const std::string& name) {
    // A graph with no name of its own takes its file's.
    const fs::path path = std::to_string(paths_.size()) / text_path(name).filename();
    numbers_.emplace(path, paths_.size());
    paths_.push_back(path);
  }

  GraphFile* graph_at(const fs::path& path) {
    const auto number = numbers_.find(path);
    if (number == numbers_.end() || number->second >= kept_.graph_files.size()) return nullptr;
    return &kept_.graph_files[number->second];
  }

  [[nodiscard]] tl::unexpected<Diagnostics> damaged(std::string_view cause) const {
    return failure(path_text(file_), "damaged-bake", damage_message(cause));
  }

  [[nodiscard]] tl::unexpected<Diagnostics> refuse_asset(const std::string& name,
                                                         std::ptrdiff_t count) const {
    return failure(
        path_text(file_), "not-baked",
        count == 0
            ? fmt::format("\"{}\" was not baked in; name it with --asset", name)
            : fmt::format("{} baked assets are called \"{}\"; name the clip instead", count, name));
  }

  Ingredients kept_;
  const fs::path& file_;
  std::vector<fs::path> paths_;
  std::map<fs::path, std::size_t> numbers_;
  /// `PinnedClip::curves` counts from the first pinned clip.
  std::map<Pinning, std::optional<PinnedClip>> pins_;
};

}  // namespace

Result<LoadedGraph> replay(Ingredients ingredients, const fs::path& file, const Registry& registry,
                           const LoadOptions& options) {
  Replayer replayer{std::move(ingredients), file, registry, options.read};
  Result<LoadedGraph> loaded = replayer.options_with(options).and_then(
      [&](const LoadOptions& all) { return load_graph(replayer.top(), registry, all, replayer); });
  if (loaded) {
    auto& more = loaded->more_clips;
    more.erase(more.begin(), more.end() - std::ssize(options.more_assets));
  }
  return loaded;
}

}  // namespace segue::baked
