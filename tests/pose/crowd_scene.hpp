#pragma once

#include <thread>
#include <vector>

#include <segue/pose/crowd.hpp>

#include "graph/graphs.hpp"
#include "pose/rigs.hpp"

namespace segue::test {

/// A mind that drives a body round three states, each for a drawn time, and a rig of 20 joints.
struct CrowdScene {
  static constexpr std::size_t joints = 20;

  std::mt19937 random{1};
  Rig rig = Subject{random_asset(random, joints)}.rig;
  Graph graph = graph_of(R"(
      "graphs": [{"name": "body", "file": "body.json"}], "defaults": {"duration": 0},
      "states": [
        {"name": "x", "transitions": [{"to": "y", "auto": true}, {"to": "y", "window": "any"}],
         "controllers": [{"type": "subgraph", "graph": "body", "target": "c", "hold": [0, 0.5]}]},
        {"name": "y", "transitions": [{"to": "x", "auto": true}, {"to": "x", "window": "any"}],
         "controllers": [{"type": "subgraph", "graph": "body", "target": "a", "hold": [0, 0.5]}]}])",
                         {{"body.json", R"(
      "clips": {"A": {"duration": 1, "events": [{"name": "step", "at": 0.5}]},
                "B": {"duration": 1}, "C": {"duration": 1}},
      "states": [
        {"name": "a", "clip": "A", "loop": true, "startPhase": "random", "transitions": [{"to": "b"}]},
        {"name": "b", "clip": "B", "loop": true, "inertial": true, "transitions": [{"to": "c"}]},
        {"name": "c", "clip": "C", "loop": true, "transitions": [{"to": "a"}]}])"}});

  /// Each has its place as its seed.
  [[nodiscard]] Crowd crowd(std::size_t size, ParallelFor parallel_for = {}) const {
    Crowd made{graph, rig, std::move(parallel_for)};
    while (made.size() < size) made.add(made.size()).value();
    return made;
  }
};

template <class T>
std::string code_of(const Result<T>& result) {
  return result ? "no error" : result.error().front().code;
}

/// Deals the items out to new threads, so that neighbours are on different ones.
inline ParallelFor on_threads(std::size_t threads) {
  return [threads](std::size_t count, const RangeJob& job) {
    std::vector<std::jthread> workers;
    workers.reserve(threads);
    for (std::size_t first = 0; first < threads; ++first) {
      workers.emplace_back([&, first] {
        for (std::size_t item = first; item < count; item += threads) job(item, item + 1);
      });
    }
  };
}

}  // namespace segue::test
