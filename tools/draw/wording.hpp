#pragma once

#include <string>
#include <vector>

#include "diagram.hpp"

namespace segue::draw {

[[nodiscard]] Kind kind_of(const Transition& transition);
/// As the legend calls it.
[[nodiscard]] std::string_view kind_name(Kind kind);

/// A state's name inside its group.
[[nodiscard]] std::string own_name(const Graph& graph, StateId id);
/// What a state plays or drives.
[[nodiscard]] std::string state_detail(const Graph& graph, StateId id);
/// What a transition waits for, where that is not the default. May be empty.
[[nodiscard]] std::string transition_detail(const Graph& graph, const Transition& transition);
[[nodiscard]] std::string count_of(std::size_t count, std::string_view noun);
[[nodiscard]] std::string seconds_text(double seconds);

/// The parts that are not empty, with dots between them.
[[nodiscard]] std::string join_parts(std::vector<std::string> parts);
/// The first few names, and how many more there are.
[[nodiscard]] std::string list_states(const Graph& graph, const std::vector<StateId>& states);

}  // namespace segue::draw
