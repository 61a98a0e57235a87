#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <segue/graph/ids.hpp>
#include <segue/graph/value.hpp>

namespace segue {

/// The inputs that something depends on. Variables share bits, so a match may be a false alarm.
using Reads = std::uint64_t;

inline constexpr Reads reads_own_state = Reads{1} << 61;
inline constexpr Reads reads_other_graph = Reads{1} << 62;
inline constexpr Reads reads_trigger = Reads{1} << 63;

[[nodiscard]] constexpr Reads reads_of(VariableId variable) {
  return Reads{1} << (index(variable) % 61);
}

inline constexpr int max_expression_depth = 256;
inline constexpr std::size_t max_expression_stack = 4096;

enum class Op : std::uint8_t {
  constant,
  variable,
  trigger,
  in,
  failed,
  negate,
  invert,
  sin,
  cos,
  abs,
  add,
  subtract,
  multiply,
  divide,
  power,
  min,
  max,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  unequal,
  both,
  either,
  clamp,
  match,
  match_2d,
  match_range,
  match_range_2d,
};

struct Instruction {
  Op op{};
  std::uint8_t arguments = 0;
  std::uint32_t id = 0;  ///< Of the variable, trigger or state.
  double constant = 0;
};

/// A checked expression, in postfix order.
struct Program {
  std::vector<Instruction> code;
  ValueType type{};
  Reads reads = 0;
  std::vector<VariableId> triggers;                     ///< Those that it names.
  std::vector<std::pair<std::string, StateId>> states;  ///< Those that it names, as written.
  std::string text;
};

/// The result of any operation that works on its arguments alone.
[[nodiscard]] double calculate(Op op, const double* arguments);

}  // namespace segue
