// What threads, levels of detail and changes of members do to a crowd's frame.

#include <algorithm>
#include <chrono>

#include <benchmark/benchmark.h>

#include <segue/plugins/tbb.hpp>

#include "benchmarks/pose_scenes.hpp"

namespace segue::bench {
namespace {

/// By the clock on the wall, after a frame that warms the caches and wakes the threads.
double wall_nanoseconds_each(Troupe& troupe) {
  const std::size_t frames = 40'000 / troupe.crowd.size();
  troupe.frame();
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < frames; ++i) troupe.frame();
  const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
  return taken.count() / static_cast<double>(frames * troupe.crowd.size());
}

/// The two take turns, so that both meet the same noise.
void two_threads(benchmark::State& state, const Scene& scene) {
  Troupe alone{scene};
  Troupe shared{scene, tbb_parallel_for(2)};
  std::vector<double> one;
  std::vector<double> two;
  for ([[maybe_unused]] auto round : state) {
    one.push_back(wall_nanoseconds_each(alone));
    two.push_back(wall_nanoseconds_each(shared));
  }
  state.counters = {{"one_thread_ns", median(one)},
                    {"two_threads_ns", median(two)},
                    {"times_as_fast", median(one) / median(two)}};
}

/// Every `stride`th character has `detail`.
void with_detail(benchmark::State& state, CrowdDetail detail, std::size_t stride) {
  Troupe troupe{{}};
  for (std::size_t place = 0; place < troupe.crowd.size(); place += stride) {
    troupe.crowd.set_detail(troupe.crowd.at(place), detail);
  }
  while (state.KeepRunningBatch(static_cast<std::int64_t>(troupe.crowd.size()))) troupe.frame();
}

void remove_and_add(benchmark::State& state, std::size_t characters) {
  Troupe troupe{{casts.data(), characters}};
  Crowd& crowd = troupe.crowd;
  std::size_t seed = 0;
  for ([[maybe_unused]] auto round : state) {
    crowd.remove(crowd.at(++seed * 61 % characters));
    crowd.add(seed).value();
  }
}

[[maybe_unused]] const bool registered = [] {
  using benchmark::RegisterBenchmark;
  if (!is_installed(casts[0])) return false;
  for (const Cast& cast : casts) {
    if (!is_installed(cast)) continue;
    for (const std::size_t characters : {1000, 10'000}) {
      const std::string name =
          std::string{cast.name}.append("/two_threads/") + std::to_string(characters);
      RegisterBenchmark(name.c_str(), two_threads, Scene{&cast, characters})->Iterations(21);
    }
  }
  RegisterBenchmark("detail/full", with_detail, CrowdDetail{}, 1);
  RegisterBenchmark("detail/24_joints", with_detail, CrowdDetail{.joints = 24}, 1);
  RegisterBenchmark("detail/every_4th_frame", with_detail, CrowdDetail{4}, 1);
  RegisterBenchmark("detail/logic_only", with_detail, logic_only, 1);
  RegisterBenchmark("detail/one_in_16_logic_only", with_detail, logic_only, 16);
  RegisterBenchmark("remove_and_add/1000", remove_and_add, 1000);
  RegisterBenchmark("remove_and_add/10000", remove_and_add, 10'000);
  return true;
}();

}  // namespace
}  // namespace segue::bench
