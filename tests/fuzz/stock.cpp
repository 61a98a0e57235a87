#include "fuzz/stock.hpp"

#include <map>

#include "folders.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/seeds.hpp"
#include "graph/graphs.hpp"

namespace segue::fuzz {
namespace {

/// Only the ends of a few curves are left.
RawAsset thinned(const char* file) {
  const std::array paths{test::source_folder() / file};
  RawAsset asset = load_assets(paths, standard_registry()).value();
  for (RawClip& clip : asset.clips) {
    std::erase_if(clip.curves, [](const RawCurve& curve) {
      return curve.target > 3 || curve.interpolation == Interpolation::cubic;
    });
    for (RawCurve& curve : clip.curves) {
      if (curve.times.size() <= 2) continue;
      curve.times = {curve.times.front(), curve.times.back()};
      curve.values = {curve.values.front(), curve.values.back()};
    }
  }
  return asset;
}

const std::map<std::filesystem::path, RawAsset>& stock_assets() {
  static const std::map<std::filesystem::path, RawAsset> assets{
      {"a.rig",
       test::try_load(R"({"assets": ["a.rig"], "states": [{"name": "a", "clip": "Still"}]})")
           ->asset},
      {"probe.gltf", thinned("tests/scenarios/probe.gltf")},
      {"raise.gltf", thinned("tests/scenarios/messages/raise.gltf")},
      {"hero.glb", thinned("examples/hero/hero.glb")},
      {"visitor.glb", thinned("examples/visitor/visitor.glb")}};
  return assets;
}

Result<RawAsset> import_stock(const ImportRequest& request) {
  const auto found = stock_assets().find(request.path.filename());
  if (found != stock_assets().end()) return found->second;
  return failure(request.path.string(), "invalid-asset", "this asset is not in stock");
}

}  // namespace

const Registry& stock_registry() {
  static const Registry registry = [] {
    Registry standard = standard_registry();
    standard.importers = {{"stock", {".rig", ".gltf", ".glb"}, import_stock}};
    return standard;
  }();
  return registry;
}

LoadOptions stock_options(std::string_view bundle, std::string_view first_name) {
  return {[read = read_bundle(bundle, first_name)](const std::filesystem::path& path,
                                                   std::size_t limit) {
    return stock_assets().contains(path.filename()) ? std::string{} : read(path, limit);
  }};
}

Result<Actor> load_bundle(std::string_view bundle) {
  return load("main.json", stock_registry(), stock_options(bundle, "main.json"));
}

std::span<const Actor> stock_actors() {
  static const std::vector<Actor> actors = [] {
    std::vector<Actor> loaded;
    for (const std::string& seed : graph_seeds()) loaded.push_back(load_bundle(seed).value());
    return loaded;
  }();
  return actors;
}

}  // namespace segue::fuzz
