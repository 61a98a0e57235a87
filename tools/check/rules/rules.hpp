#pragma once

#include <string>
#include <vector>

#include <segue/check/check.hpp>

#include "conditions.hpp"

namespace segue::check {

/// What the rules share, and what they have found.
struct Survey {
  explicit Survey(const Actor& actor);

  const Graph& graph;
  const Rig& rig;
  std::vector<StateId> states;  ///< All that can be current: no groups, and none built in.
  /// For each state, the transition into it that blends longest, or none.
  std::vector<TransitionId> longest_entry;
  Conditions conditions;
  std::vector<Finding> findings;

  /// When the longest blend into `state` is over, from its entry.
  [[nodiscard]] Time blended_in(StateId state) const;
  /// The name, in double quotes.
  [[nodiscard]] std::string name(StateId state) const;

  /// At the transition if there is one, and else at the state.
  void warn(StateId state, TransitionId transition, std::string code, std::string message);
  void warn(const Source& source, std::string code, std::string message);
};

/// What a state, or a group round it, can drive other graphs to.
[[nodiscard]] std::vector<StateId> targets_of(const Graph& graph, StateId state);

void find_unreachable_states(Survey& survey);
void find_dead_ends(Survey& survey);
void find_frozen_states(Survey& survey);
void find_unreachable_targets(Survey& survey);
void find_shut_windows(Survey& survey);
void find_instant_circles(Survey& survey);
void find_losing_transitions(Survey& survey);
void find_loop_seams(Survey& survey);

}  // namespace segue::check
