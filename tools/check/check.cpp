#include <segue/check/check.hpp>

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "rules/rules.hpp"

namespace segue::check {
namespace {

void find_unused_variables(Survey& survey) {
  for (const Variable& variable : survey.graph.variables()) {
    if (variable.used) continue;
    survey.warn(
        variable.source, "unused-variable",
        fmt::format(R"(nothing uses the {} "{}")",
                    variable.type == ValueType::trigger ? "trigger" : "variable", variable.name));
  }
}

}  // namespace

Survey::Survey(const Actor& actor)
    : graph{actor.graph},
      rig{actor.rig},
      longest_entry(graph.states().size(), TransitionId::none),
      conditions{actor.graph} {
  for (std::size_t i = 0; i < graph.states().size(); ++i) {
    const State& state = graph.states()[i];
    if (state.is_group || state.is_built_in) continue;
    states.push_back(id_at<StateId>(i));
    for (const TransitionId exit : state.exits) {
      const Transition& transition = graph.transition(exit);
      if (transition.to != StateId::none && transition.duration > blended_in(transition.to)) {
        longest_entry[index(transition.to)] = exit;
      }
    }
  }
}

Time Survey::blended_in(StateId state) const {
  const TransitionId entry = longest_entry[index(state)];
  return entry == TransitionId::none ? Time{} : graph.transition(entry).duration;
}

std::string Survey::name(StateId state) const { return '"' + graph.state(state).name + '"'; }

void Survey::warn(StateId state, TransitionId transition, std::string code, std::string message) {
  warn(transition == TransitionId::none ? graph.state(state).source
                                        : graph.transition(transition).source,
       std::move(code), std::move(message));
  findings.back().state = state;
  findings.back().transition = transition;
}

void Survey::warn(const Source& source, std::string code, std::string message) {
  findings.push_back({{graph.files()[source.file].string(), source.at, std::move(code),
                       std::move(message), Severity::warning}});
}

std::vector<Finding> find_faults(const Actor& actor) {
  Survey survey{actor};
  for (const auto rule : {find_unreachable_states, find_dead_ends, find_frozen_states,
                          find_unreachable_targets, find_shut_windows, find_instant_circles,
                          find_losing_transitions, find_unused_variables, find_loop_seams}) {
    rule(survey);
  }
  std::ranges::stable_sort(survey.findings, {}, [](const Finding& finding) {
    const Diagnostic& place = finding.diagnostic;
    return std::tie(place.file, place.at.line, place.at.column);
  });
  return std::move(survey.findings);
}

}  // namespace segue::check
