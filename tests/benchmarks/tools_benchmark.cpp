#include <stdexcept>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <segue/check/check.hpp>
#include <segue/check/explore.hpp>
#include <segue/check/latency.hpp>
#include <segue/scenario/scenario.hpp>

#include "folders.hpp"

namespace segue {
namespace {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error{to_string(result.error())};
  return std::move(*result);
}

std::filesystem::path visitor_file() {
  return test::source_folder() / "examples/visitor/visitor.graph.json";
}

/// A sound graph: a ring of states with windows, conditions that all differ, and a wildcard.
std::string ring(std::int64_t count) {
  std::string text = R"({"clips": {"A": {"duration": 1}}, "variables": {"x": 0, "tired": false},
      "triggers": {"hit": 0.1}, "states": [)";
  for (std::int64_t i = 0; i < count; ++i) {
    text += fmt::format(
        R"({{"name": "s{0}", "clip": "A", "loop": true, "transitions": [
             {{"to": "s{1}", "window": [0.4, 0.6]}},
             {{"to": "s{2}", "auto": true, "when": "x > {0} && tired"}},
             {{"to": "s{3}", "auto": true, "when": "x > {0}.5"}}]}},)",
        i, (i + 1) % count, (i + 7) % count, (i + 31) % count);
  }
  return text + R"({"name": "flinch", "clip": "A", "once": {}}], "transitions": [
      {"from": "*", "to": "flinch", "when": "hit", "auto": true, "interrupt": true}]})";
}

Actor load_text(const std::string& text) {
  static const Registry registry = standard_registry();
  const auto read = [&](const std::filesystem::path&, std::size_t) {
    return Result<std::string>{text};
  };
  return or_throw(load("ring.graph.json", registry, {read}));
}

void load_ring(benchmark::State& state) {
  const std::string text = ring(state.range(0));
  for (auto _ : state) benchmark::DoNotOptimize(load_text(text));
}
BENCHMARK(load_ring)->Arg(2'000)->Arg(20'000)->Unit(benchmark::kMillisecond);

void check_ring(benchmark::State& state) {
  const Actor actor = load_text(ring(state.range(0)));
  for (auto _ : state) {
    if (!check::find_faults(actor).empty()) state.SkipWithError("the ring is not sound");
  }
}
BENCHMARK(check_ring)->Arg(2'000)->Arg(20'000)->Unit(benchmark::kMillisecond);

void latencies_of_ring(benchmark::State& state) {
  const Actor actor = load_text(ring(state.range(0)));
  for (auto _ : state) {
    check::measure_latencies(
        actor, {}, [](const check::Latency& latency) { benchmark::DoNotOptimize(latency.worst); });
  }
}
BENCHMARK(latencies_of_ring)->Arg(50)->Unit(benchmark::kMillisecond);

void visitor_hour(benchmark::State& state) {
  const scenario::Harness harness;
  const scenario::Scenario hour{{}, or_throw(load(visitor_file())), 7, "wait 3600"};
  for (auto _ : state) benchmark::DoNotOptimize(run(hour, harness));
}
BENCHMARK(visitor_hour)->Unit(benchmark::kMillisecond);

void explore_visitor(benchmark::State& state) {
  const scenario::Harness harness;
  const Actor actor = or_throw(load(visitor_file()));
  for (auto _ : state) benchmark::DoNotOptimize(check::explore(actor, harness));
}
BENCHMARK(explore_visitor)->Unit(benchmark::kMillisecond);

/// The visitor on its way to a bench that it never gets to.
Character walking_visitor() {
  Character visitor{or_throw(load(visitor_file())).graph};
  visitor.set("distance", 100);
  visitor.update(10);
  return visitor;
}

void steady_update(benchmark::State& state) {
  Character visitor = walking_visitor();
  for (auto _ : state) {
    visitor.update(1.0 / 60);
    benchmark::DoNotOptimize(visitor.mix());
  }
}
BENCHMARK(steady_update);

void save_and_restore(benchmark::State& state) {
  Character visitor = walking_visitor();
  Snapshot snapshot;
  for (auto _ : state) {
    visitor.save(snapshot);
    benchmark::DoNotOptimize(visitor.restore(snapshot));
  }
}
BENCHMARK(save_and_restore);

}  // namespace
}  // namespace segue
