#pragma once

#include <map>
#include <string>

#include <segue/scenario/words.hpp>

namespace segue::check {

/// Values for some of a graph's variables. A trigger's is whether to set it.
using Settings = std::map<VariableId, scenario::Literal>;

/// Sets each in turn, and stops at one that is refused.
Result<void> apply(const Settings& settings, Character& character);

/// Such as `speed = 2, armed = true`.
[[nodiscard]] std::string describe(const Graph& graph, const Settings& settings);

}  // namespace segue::check
