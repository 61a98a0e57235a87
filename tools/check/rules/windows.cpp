// Windows that are shut whenever their transition could use them.

#include <fmt/core.h>

#include <segue/scenario/names.hpp>
#include <segue/scenario/rounded.hpp>

#include "rules/rules.hpp"

namespace segue::check {
namespace {

bool lies_outside(const Window& window, const Loop& loop) {
  if (window.kind != Window::Kind::range || !loop) return false;
  const bool after = window.opens > loop.end;
  const bool before = window.closes < loop.start;
  return window.opens > window.closes ? after && before : after || before;
}

/// Why the window never opens, or nothing if it does.
std::string why_shut(const Survey& survey, StateId id, TransitionId exit) {
  const Graph& graph = survey.graph;
  const State& state = graph.state(id);
  const Transition& transition = graph.transition(exit);
  const Window window = graph.window(id, exit);
  if (lies_outside(window, state.loop)) {
    return fmt::format("lies outside the loop range [{}, {}] of {}", state.loop.start,
                       state.loop.end, survey.name(id));
  }
  if (window.kind == Window::Kind::any || !state.progress ||
      state.progress->kind == Progress::Kind::ending) {
    return {};
  }
  const auto opens_from = [&](Time from) {
    return next_opening(window, *state.progress, transition.duration, from) != never;
  };
  if (!opens_from(Time{})) {
    return fmt::format("is never reached by the phase of {}", survey.name(id));
  }
  if (transition.interrupt || opens_from(survey.blended_in(id))) return {};
  return fmt::format("closes before the {} s blend of {} ends",
                     rounded(to_seconds(survey.blended_in(id))),
                     transition_name(graph, survey.longest_entry[index(id)]));
}

}  // namespace

void find_shut_windows(Survey& survey) {
  std::vector<bool> warned(survey.graph.transitions().size());
  for (const StateId id : survey.states) {
    for (const TransitionId exit : survey.graph.state(id).exits) {
      if (warned[index(exit)]) continue;
      const std::string why = why_shut(survey, id, exit);
      if (why.empty()) continue;
      warned[index(exit)] = true;
      survey.warn(id, exit, "window-never-opens",
                  fmt::format("the window of {} {}", transition_name(survey.graph, exit), why));
    }
  }
}

}  // namespace segue::check
