// Everything but poses: frames, requests, snapshots and loading.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <segue/graph/signals.hpp>
#include <segue/segue.hpp>

#include "folders.hpp"
#include "graph/features.hpp"
#include "graph/random_graphs.hpp"

namespace segue::bench {
namespace {

constexpr std::size_t crowd_size = 1000;

/// Times one frame of one character in a crowd, each of whom is at a frame of its own.
template <class Frame>
void time_crowd(benchmark::State& state, const Graph& graph, Frame frame) {
  std::vector<Character> crowd;
  for (std::size_t seed = 0; seed < crowd_size; ++seed) {
    crowd.emplace_back(graph, seed).update(0.0013 * static_cast<double>(seed));
  }
  for (std::size_t count = 0; state.KeepRunningBatch(crowd_size); ++count) {
    for (std::size_t i = 0; i < crowd_size; ++i) frame(crowd[i], count + i);
  }
}

void feature_frame(benchmark::State& state, const test::Feature& feature, bool busy) {
  time_crowd(state, feature.load(), [&](Character& character, std::size_t frame) {
    test::play_frame(character, frame, busy);
  });
}

[[maybe_unused]] const bool registered = [] {
  for (const test::Feature& feature : test::features()) {
    benchmark::RegisterBenchmark(fmt::format("steady/{}", feature.name).c_str(), feature_frame,
                                 feature, false);
    benchmark::RegisterBenchmark(fmt::format("busy/{}", feature.name).c_str(), feature_frame,
                                 feature, true);
  }
  return true;
}();

Graph example(const char* file) {
  return load(test::source_folder() / "examples" / file).value().graph;
}

/// The visitor's two graphs, with a request every two seconds.
void visitor_frame(benchmark::State& state) {
  const Graph graph = example("visitor/visitor.graph.json");
  const std::array targets{*graph.find_state("greet"), *graph.find_state("stroll"),
                           *graph.find_state("bench/rest"), *graph.find_state("act")};
  time_crowd(state, graph, [&](Character& character, std::size_t frame) {
    if (frame % 120 == 0) character.request(targets[frame / 120 % targets.size()]);
    character.update(1.0 / 60);
    benchmark::DoNotOptimize(character.mix());
  });
}
BENCHMARK(visitor_frame);

constexpr const char* real_body =
    R"x({"assets": ["AnimationLibrary_Godot_Standard.gltf"], "variables": {"pace": 0.4}, "states": [
  {"name": "idle", "clip": "Idle_Loop", "loop": true, "transitions": [{"to": "walk"}, {"to": "sit_down"}, {"to": "use"}]},
  {"name": "walk", "loop": true, "transitions": [{"to": "idle"}],
   "blend": {"param": "pace", "points": [{"play": "Walk_Loop", "at": 0}, {"play": "Jog_Fwd_Loop", "at": 1}]}},
  {"name": "sit_down", "clip": "Sitting_Enter", "once": {"then": "sitting"}},
  {"name": "sitting", "clip": "Sitting_Idle_Loop", "loop": true, "transitions": [{"to": "stand_up"}]},
  {"name": "stand_up", "clip": "Sitting_Exit", "once": {"then": "idle"}},
  {"name": "use", "clip": "Interact", "once": {"then": "idle"}}]})x";

constexpr const char* real_behaviour =
    R"({"graphs": [{"file": "body.json"}], "defaults": {"duration": 0, "window": "any"}, "states": [
  {"name": "stroll", "controllers": [{"type": "subgraph", "graph": "body", "target": "walk"}]},
  {"name": "rest", "controllers": [{"type": "subgraph", "graph": "body", "target": "sitting"}]},
  {"name": "work", "controllers": [{"type": "subgraph", "graph": "body", "target": "use", "hold": "end"}]}],
  "transitions": [{"from": "*", "to": "stroll"}, {"from": "*", "to": "rest"}, {"from": "*", "to": "work"}]})";

/// Two graphs on a real rig with a request every two seconds: the logic alone, or the whole frame.
void two_graphs(benchmark::State& state, bool poses) {
  const auto read = [](const std::filesystem::path& path,
                       std::size_t limit) -> Result<std::string> {
    if (path.extension() != ".json") return read_file(path, limit);
    return path.filename() == "body.json" ? real_body : real_behaviour;
  };
  const Result<Actor> actor =
      load(test::assets_folder() / "gltf/behaviour.json", standard_registry(), {read});
  if (!actor) return state.SkipWithError("no assets folder");

  const std::size_t group = pose_group_size * actor->rig.joint_count();
  std::vector<glm::mat4> matrices(group * (crowd_size / pose_group_size + 1));
  std::vector<Mix> mixes;
  std::size_t posed = 0;
  time_crowd(state, actor->graph, [&](Character& character, std::size_t frame) {
    if (frame % 120 == 0) character.request(id_at<StateId>(frame / 120 % 3));
    character.update(1.0 / 60);
    mixes.push_back(character.mix());
    if (mixes.size() < pose_group_size) return;
    if (poses) evaluate_poses(actor->rig, mixes, std::span{matrices}.subspan(posed, group));
    posed = (posed + group) % matrices.size();
    mixes.clear();
  });
}
BENCHMARK_CAPTURE(two_graphs, logic, false);
BENCHMARK_CAPTURE(two_graphs, whole_frame, true);

/// The hero running round in circles: two variables a frame, a damped blend space and root motion.
void hero_frame(benchmark::State& state) {
  const Graph graph = example("hero/hero.graph.json");
  const std::array axes{*graph.find_variable("vx"), *graph.find_variable("vz")};
  time_crowd(state, graph, [&](Character& character, std::size_t frame) {
    character.set(axes[0], std::sin(static_cast<double>(frame) / 50));
    character.set(axes[1], std::cos(static_cast<double>(frame) / 50));
    character.update(1.0 / 60);
    benchmark::DoNotOptimize(character.mix());
  });
}
BENCHMARK(hero_frame);

void frame_with_a_slot(benchmark::State& state) {
  int steps = 0;
  time_crowd(state, test::features()[1].load(), [&](Character& character, std::size_t frame) {
    if (character.now() < to_time(1.4) && character.signals().event.empty()) {
      character.signals().event.connect([&](const Event& /*event*/) { ++steps; });
    }
    test::play_frame(character, frame, false);
  });
}
BENCHMARK(frame_with_a_slot);

void plan_across_two_graphs(benchmark::State& state) {
  const Character character{example("visitor/visitor.graph.json")};
  const StateId target = *character.graph().find_state("act");
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(character.plan(target));
}
BENCHMARK(plan_across_two_graphs);

void save_and_restore(benchmark::State& state) {
  Character character{example("visitor/visitor.graph.json")};
  character.update(1);
  Snapshot snapshot;
  for ([[maybe_unused]] auto round : state) {
    character.save(snapshot);
    character.restore(snapshot);
  }
}
BENCHMARK(save_and_restore);

/// States in a ring, each with three more exits at random, half of them through windows.
std::string tangle(std::int64_t states) {
  test::Dice dice{7};
  std::string text = R"("transitions": [{"from": "*", "to": "0", "cost": 5}], "states": [)";
  for (std::int64_t i = 0; i < states; ++i) {
    text +=
        fmt::format(R"({{"name": "{}", "clip": "A", "loop": true, "transitions": [{{"to": "{}"}},)",
                    i, (i + 1) % states);
    for (int exit = 0; exit < 3; ++exit) {
      const std::string window = dice.pick({"\"any\"", "\"any\"", "\"end\"", "[0.3, 0.6]"});
      text += fmt::format(R"({{"to": "{}", "window": {}}},)", dice.below(states), window);
    }
    text += "]},";
  }
  return text + ']';
}

void load_states(benchmark::State& state) {
  const std::string fields = tangle(state.range());
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(test::graph_of(fields));
}
BENCHMARK(load_states)->Arg(200)->Arg(2000)->Arg(20'000)->Unit(benchmark::kMillisecond);

void request(benchmark::State& state) {
  Character character{test::graph_of(tangle(state.range()))};
  std::size_t count = 0;
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(character.request(id_at<StateId>(count++ * 77 % 200)));
    if (count % 200 != 0) continue;
    state.PauseTiming();
    character.cancel();
    character.update(0.37);
    state.ResumeTiming();
  }
}
BENCHMARK(request)->Arg(200)->Arg(2000);

/// What a request would cost without tables, and without regard to windows.
void fresh_dijkstra(benchmark::State& state) {
  const Graph graph = test::graph_of(tangle(state.range()));
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                        boost::property<boost::edge_weight_t, double>>
      plain{graph.states().size()};
  test::Dice dice{1};
  for (std::size_t from = 0; from < graph.states().size(); ++from) {
    for (const TransitionId exit : graph.states()[from].exits) {
      add_edge(from, index(graph.transition(exit).to), 0.2 + dice.below(4) * 0.2, plain);
    }
  }
  std::vector<double> distances(graph.states().size());
  std::size_t count = 0;
  for ([[maybe_unused]] auto round : state) {
    boost::dijkstra_shortest_paths(plain, count++ * 77 % 200,
                                   boost::distance_map(distances.data()));
  }
}
BENCHMARK(fresh_dijkstra)->Arg(200)->Arg(2000);

}  // namespace
}  // namespace segue::bench
