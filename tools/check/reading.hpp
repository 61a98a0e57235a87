#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include <segue/graph/graph.hpp>

namespace segue::check {

using VariableNames = std::unordered_map<std::string_view, VariableId>;

/// What the text of a condition mentions.
struct ConditionReading {
  std::vector<VariableId> variables;
  std::vector<double> numbers;
  std::vector<std::string_view> texts;
  /// It only compares variables with constants, so values at and between those are all its cases.
  bool is_plain = true;
  bool reads_states = false;  ///< By `in` or `failed`.
};

/// `source` has been compiled, so it is well formed.
[[nodiscard]] ConditionReading read_condition(std::string_view source, const Graph& graph,
                                              const VariableNames& names);

}  // namespace segue::check
