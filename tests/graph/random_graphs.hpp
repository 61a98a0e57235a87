#pragma once

#include <random>
#include <string>
#include <vector>

#include "graph/graphs.hpp"

namespace segue::test {

/// Seeded draws that are the same with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_{seed} {}

  /// From 0 up to `count`.
  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  std::string pick(const std::vector<std::string>& options) {
    return options[below(options.size())];
  }

 private:
  std::mt19937 engine_;
};

/// One to three graphs, each driving the next, that use every feature but `damping` together.
struct RandomGraph {
  explicit RandomGraph(Dice& dice);

  /// Sets a variable or trigger, or makes a request or some other call.
  static void disturb(Dice& dice, Character& character);

  Files files;
  std::string fields;

  [[nodiscard]] Graph load() const { return graph_of(fields, files); }
  [[nodiscard]] std::string text() const;
};

/// Any state or group that a request can name.
[[nodiscard]] StateId random_target(Dice& dice, const Graph& graph);

}  // namespace segue::test
