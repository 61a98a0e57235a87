#include <ctime>
#include <fstream>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <segue/segue.hpp>

#include "folders.hpp"

namespace segue::test {
namespace {

namespace fs = std::filesystem;

/// Loads a graph from its sources and from a baked file, turn and turn about, both from the disk.
/// The time is the baked file's; `sources_ms` is the other, and `speedup` their ratio.
void time_loads(benchmark::State& state, const fs::path& graph) {
  const Registry registry = standard_registry();
  const Result<Baked> baked = bake(graph, registry);
  if (!baked) return state.SkipWithError(to_string(baked.error()).c_str());
  const fs::path file = build_folder() / "load_benchmark.segue";
  std::ofstream{file, std::ios::binary} << baked->bytes;

  const auto seconds_to_load = [&](const fs::path& path) {
    const std::clock_t start = std::clock();
    const Result<Actor> actor = load(path, registry);
    if (!actor) state.SkipWithError("a load failed");
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  double from_sources = 0;
  double from_baked = 0;
  for ([[maybe_unused]] auto iteration : state) {
    from_sources += seconds_to_load(graph);
    const double seconds = seconds_to_load(file);
    from_baked += seconds;
    state.SetIterationTime(seconds);
  }
  state.counters["sources_ms"] = {from_sources * 1000, benchmark::Counter::kAvgIterations};
  state.counters["speedup"] = from_sources / from_baked;
  state.counters["bytes"] = static_cast<double>(baked->bytes.size());
}

void example(benchmark::State& state, const char* graph) {
  time_loads(state, source_folder() / "examples" / graph);
}

/// A graph that plays one clip of a third-party asset. All of the asset's clips are loaded.
void asset(benchmark::State& state, const char* name, const char* clip) {
  const fs::path graph = build_folder() / "load_benchmark.graph.json";
  std::ofstream{graph} << fmt::format(
      R"({{"assets": ["{}"], "states": [{{"name": "a", "clip": "{}"}}]}})",
      path_text(assets_folder() / name), clip);
  time_loads(state, graph);
}

#define TIME_LOADS(...) \
  BENCHMARK_CAPTURE(__VA_ARGS__)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(30)

TIME_LOADS(asset, knight, "gltf/Knight.glb", "Idle");
TIME_LOADS(asset, fox, "gltf/Fox.glb", "Walk");
TIME_LOADS(asset, robot, "gltf/RobotExpressive.glb", "Idle");
TIME_LOADS(asset, mannequiny, "gltf/mannequiny.glb", "dash_root.001");
TIME_LOADS(asset, library, "gltf/AnimationLibrary_Godot_Standard.gltf", "Idle_Loop");
TIME_LOADS(asset, fbx, "fbx/pab_walk.fbx", "pab_walk");
TIME_LOADS(example, visitor, "visitor/visitor.graph.json");
TIME_LOADS(example, hero, "hero/hero.graph.json");

}  // namespace
}  // namespace segue::test
