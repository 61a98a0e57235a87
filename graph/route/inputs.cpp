#include "route/inputs.hpp"

#include <array>
#include <cmath>
#include <limits>

namespace segue {
namespace {

bool names(const Definition& definition, ExpressionId id, VariableId trigger) {
  if (id == ExpressionId::none) return false;
  const std::vector<VariableId>& triggers = definition.program(id).triggers;
  return std::ranges::find(triggers, trigger) != triggers.end();
}

}  // namespace

bool Inputs::is_set(VariableId trigger, const World& world, GraphId graph, Time at) {
  if (at >= block.expiry(graph, trigger)) return false;
  const TransitionId first_move = world.cursor(graph).first_move;
  if (first_move == TransitionId::none) return true;

  // A forecast counts on a trigger only for the first hop, though it may well outlast that.
  const Transition& first = definition.transition(first_move);
  guessed |= !names(definition, first.when, trigger) && !names(definition, first.wait_for, trigger);
  return false;
}

Time Inputs::next_expiry(ExpressionId id, GraphId graph, Time at) const {
  Time next = never;
  if (id == ExpressionId::none) return next;
  for (const VariableId trigger : definition.program(id).triggers) {
    if (const Time expiry = block.expiry(graph, trigger); expiry > at) {
      next = std::min(next, expiry);
    }
  }
  return next;
}

double Inputs::evaluate(const Program& program, const World& world, GraphId graph, Time at) {
  const auto is_in = [&](StateId state) {
    const GraphId other = definition.state(state).graph;
    const World& known = world.graphs.contains(other) ? world : block.world();
    return definition.contains(state, known.cursor(other).state);
  };

  reads |= program.reads;
  std::array<double, max_expression_stack> stack;
  double* top = stack.data();
  for (const Instruction& instruction : program.code) {
    top -= instruction.arguments;
    switch (instruction.op) {
      case Op::constant:
        *top = instruction.constant;
        break;
      case Op::variable:
        *top = block.value(VariableId{instruction.id});
        break;
      case Op::trigger:
        *top = is_set(VariableId{instruction.id}, world, graph, at) ? 1 : 0;
        break;
      case Op::in:
        *top = is_in(StateId{instruction.id}) ? 1 : 0;
        break;
      case Op::failed:
        *top = world.cursor(graph).failed ? 1 : 0;
        break;
      default:
        *top = calculate(instruction.op, top);
    }
    ++top;
  }
  // Processors differ in the sign that they give a NaN.
  return std::isnan(top[-1]) ? std::numeric_limits<double>::quiet_NaN() : top[-1];
}

}  // namespace segue
