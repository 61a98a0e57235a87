#pragma once

#include <map>
#include <string>
#include <vector>

#include <segue/graph/character.hpp>
#include <segue/graph/load.hpp>

namespace segue::test {

using Files = std::map<std::string, std::string>;

/// Loads `json` as main.json, with `others` beside it. Any file called `*.rig` is an asset with the
/// joints `root` and `hips`, and the clips `Still`, `Ahead` (2 m along Z in 1 s), `Aside` (1 m
/// along X in 0.5 s) and `Round` (a quarter of a circle of radius 1, in 1 s).
[[nodiscard]] Result<LoadedGraph> try_load(const std::string& json, Files others = {});

/// Throws if it does not load. `fields` are a graph file's, without the braces. The clips A, B, C
/// and D last 1 s, and Long 2 s, unless `fields` has its own "clips".
[[nodiscard]] Graph graph_of(const std::string& fields, const Files& others = {});

/// The problems of such a file.
[[nodiscard]] std::string problems_of(const std::string& fields, const Files& others = {});

/// A character that keeps all of its events.
class Player : public Character {
 public:
  explicit Player(const Graph& graph, std::uint64_t seed = 0) : Character{graph, seed} {}
  explicit Player(const std::string& fields, const Files& others = {})
      : Character{graph_of(fields, others)} {}

  /// In steps of 1/fps, the last one shorter.
  void wait(double seconds, double fps = 7);

  [[nodiscard]] std::string state(GraphId id = GraphId::root) const {
    return graph().state(current(id)).name;
  }
  [[nodiscard]] double weight(std::string_view clip) const;
  /// Of the clip's newest play, or -1.
  [[nodiscard]] double time(std::string_view clip) const;
  /// The names of a plan's hops, with spaces between.
  [[nodiscard]] std::string route(const Plan& plan) const;
  /// Such as `a@0 b@0.5` for the events of these kinds. A span's end is `/a`, a leaving event `~a`.
  [[nodiscard]] std::string heard(std::initializer_list<Event::Kind> kinds = {
                                      Event::Kind::point, Event::Kind::span_start,
                                      Event::Kind::span_end}) const;

  std::vector<Event> log;
};

}  // namespace segue::test
