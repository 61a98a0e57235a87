#pragma once

#include "route/world.hpp"
#include "run/block.hpp"

namespace segue {

/// What expressions are evaluated against, and a record of what they turned out to depend on.
struct Inputs {
  const Definition& definition;
  Block block;  ///< The character's variables, triggers and real cursors.
  bool forecasting = false;
  Time origin{};  ///< When the forecast began.

  Reads reads = 0;
  bool guessed = false;       ///< Something was used that may turn out otherwise.
  std::size_t rehearsed = 0;  ///< The hops and steps that it took to find routes.

  [[nodiscard]] double evaluate(const Program& program, const World& world, GraphId graph, Time at);

  [[nodiscard]] double evaluate(ExpressionId id, const World& world, GraphId graph, Time at) {
    return evaluate(definition.program(id), world, graph, at);
  }

  /// A condition that was left out is true.
  [[nodiscard]] bool holds(ExpressionId id, const World& world, GraphId graph, Time at) {
    return id == ExpressionId::none || evaluate(id, world, graph, at) != 0;
  }

  [[nodiscard]] bool is_set(VariableId trigger, const World& world, GraphId graph, Time at);

  /// The first instant after `at` at which a trigger that `id` names runs out, or `never`.
  [[nodiscard]] Time next_expiry(ExpressionId id, GraphId graph, Time at) const;
};

}  // namespace segue
