// Driving states that ask a graph for a state which it cannot get to from where they find it.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "rules/rules.hpp"

namespace segue::check {
namespace {

/// How many places are followed into each state. It keeps the work in step with the graph's size.
constexpr std::size_t most_places = 8;

/// Follows the driver's transitions, with where each leaves one driven graph.
class DriveWalk {
 public:
  DriveWalk(Survey& survey, GraphId driver, GraphId driven)
      : survey_{survey}, graph_{survey.graph}, driven_{driven} {
    enter(graph_.state(graph_.machine(driver).start).start,
          graph_.state(graph_.machine(driven).start).start);
    while (!open_.empty()) {
      const auto [state, place] = open_.back();
      open_.pop_back();
      for (const TransitionId exit : graph_.state(state).exits) {
        enter(graph_.transition(exit).to, place);
      }
    }
  }

 private:
  void enter(StateId state, StateId place) {
    if (state == StateId::none) return;
    bool drives = false;
    for (const StateId target : targets_of(graph_, state)) {
      if (graph_.state(target).graph != driven_) continue;
      drives = true;
      if (can_get(place, target)) {
        leave(state, graph_.state(target).start);
      } else if (warned_.insert({state, target}).second) {
        survey_.warn(state, TransitionId::none, "unreachable-target",
                     fmt::format("{} drives to {}, but no chain of transitions leads there from {}",
                                 survey_.name(state), survey_.name(target), survey_.name(place)));
        leave(state, place);
      }
    }
    if (!drives) leave(state, place);
  }

  [[nodiscard]] bool can_get(StateId place, StateId target) const {
    return graph_.contains(target, place) || graph_.leads_to(place, target);
  }

  void leave(StateId state, StateId place) {
    std::vector<StateId>& places = places_[state];
    if (places.size() == most_places || std::ranges::find(places, place) != places.end()) return;
    places.push_back(place);
    open_.emplace_back(state, place);
  }

  Survey& survey_;
  const Graph& graph_;
  GraphId driven_;
  std::map<StateId, std::vector<StateId>> places_;
  std::vector<std::pair<StateId, StateId>> open_;
  std::set<std::pair<StateId, StateId>> warned_;
};

}  // namespace

std::vector<StateId> targets_of(const Graph& graph, StateId state) {
  std::vector<StateId> targets;
  for (; state != StateId::none; state = graph.state(state).parent) {
    std::ranges::copy(graph.state(state).drives, std::back_inserter(targets));
  }
  return targets;
}

void find_unreachable_targets(Survey& survey) {
  std::set<std::pair<GraphId, GraphId>> drives;
  for (const StateId id : survey.states) {
    for (const StateId target : targets_of(survey.graph, id)) {
      drives.insert({survey.graph.state(id).graph, survey.graph.state(target).graph});
    }
  }
  for (const auto& [driver, driven] : drives) DriveWalk{survey, driver, driven};
}

}  // namespace segue::check
