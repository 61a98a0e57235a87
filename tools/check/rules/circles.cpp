// Automatic transitions that lead round in a circle while no time passes.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

#include "rules/rules.hpp"

namespace segue::check {
namespace {

constexpr std::size_t most_named = 8;

/// A state just entered: 2·index after a cut, and one more while a blend into it runs.
using Entry = std::size_t;

StateId state_of(Entry entry) { return id_at<StateId>(entry / 2); }

struct Step {
  TransitionId transition{};
  Entry to = 0;
};

bool opens_on_entry(const Graph& graph, StateId id, TransitionId exit) {
  const Window window = graph.window(id, exit);
  const std::optional<Progress>& progress = graph.state(id).progress;
  if (window.kind == Window::Kind::any) return true;
  return progress &&
         next_opening(window, *progress, graph.transition(exit).duration, Time{}) == Time{};
}

/// For each entry, the automatic transitions that may follow at once, in the order they are tried.
std::vector<std::vector<Step>> instant_steps(const Survey& survey) {
  const Graph& graph = survey.graph;
  std::vector<std::vector<Step>> steps(2 * graph.states().size());
  for (const StateId id : survey.states) {
    const Entry cut = 2 * std::size_t{index(id)};
    for (const bool interrupts : {true, false}) {
      for (const TransitionId exit : graph.state(id).exits) {
        const Transition& transition = graph.transition(exit);
        if (!transition.automatic || transition.interrupt != interrupts ||
            transition.to == StateId::none || !graph.state(transition.to).enter_at.empty() ||
            survey.conditions.is_fleeting(transition.when) ||
            survey.conditions.is_fleeting(transition.wait_for) ||
            !opens_on_entry(graph, id, exit)) {
          continue;
        }
        const bool blends = transition.duration > Time{};
        steps[cut].push_back({exit, 2 * std::size_t{index(transition.to)} + (blends ? 1 : 0)});
        if (interrupts) steps[cut + 1].push_back(steps[cut].back());
      }
    }
  }
  return steps;
}

/// The sets of entries that lead round to each other, conditions aside.
std::vector<std::vector<Entry>> knots(const std::vector<std::vector<Step>>& steps) {
  boost::adjacency_list<> links{steps.size()};
  for (Entry from = 0; from < steps.size(); ++from) {
    for (const Step& step : steps[from]) boost::add_edge(from, step.to, links);
  }
  std::vector<std::size_t> knot_of(steps.size());
  std::vector<std::vector<Entry>> knots(boost::strong_components(links, knot_of.data()));
  for (Entry entry = 0; entry < steps.size(); ++entry) {
    const auto stays = [&](const Step& step) { return knot_of[step.to] == knot_of[entry]; };
    if (std::ranges::any_of(steps[entry], stays)) knots[knot_of[entry]].push_back(entry);
  }
  std::erase_if(knots, [](const auto& knot) { return knot.empty(); });
  return knots;
}

struct Turn {
  StateId from{};
  TransitionId transition{};
};

/// A circle that the knot's transitions make with the variables as they are now, or nothing.
std::vector<Turn> circle_in(const std::vector<Entry>& knot,
                            const std::vector<std::vector<Step>>& steps, Survey& survey) {
  const auto holds = [&](const Step& step) {
    const Transition& transition = survey.graph.transition(step.transition);
    return survey.conditions.holds(transition.when) && survey.conditions.holds(transition.wait_for);
  };
  std::set<Entry> unvisited(knot.begin(), knot.end());
  while (!unvisited.empty()) {
    std::vector<Entry> path;
    std::vector<Turn> turns;
    for (Entry at = *unvisited.begin(); unvisited.erase(at) > 0;) {
      const auto taken = std::ranges::find_if(steps[at], holds);
      if (taken == steps[at].end()) break;
      path.push_back(at);
      turns.push_back({state_of(at), taken->transition});
      at = taken->to;
      if (unvisited.contains(at)) continue;
      const auto again = std::ranges::find(path, at);
      if (again != path.end()) return {turns.begin() + (again - path.begin()), turns.end()};
    }
  }
  return {};
}

void warn(Survey& survey, const std::vector<Turn>& circle) {
  const Graph& graph = survey.graph;
  std::string names;
  std::vector<ExpressionId> conditions;
  for (std::size_t i = 0; i < circle.size(); ++i) {
    if (i <= most_named) {
      names += (i < most_named ? graph.state(circle[i].from).name : "...") + " -> ";
    }
    conditions.push_back(graph.transition(circle[i].transition).when);
  }
  const std::string values = describe(graph, survey.conditions.settings_for(conditions));
  survey.warn(
      circle.front().from, circle.front().transition, "instant-circle",
      fmt::format("automatic transitions lead round {}{} in no time{}", names,
                  graph.state(circle.front().from).name, values.empty() ? "" : ", when " + values));
}

void add_conditions(const Graph& graph, const Step& step, std::vector<ExpressionId>& conditions) {
  const Transition& transition = graph.transition(step.transition);
  conditions.insert(conditions.end(), {transition.when, transition.wait_for});
}

/// For a knot with too many cases to try: the commonest circle, there and straight back.
std::vector<Turn> shortest_circle_in(const std::vector<Entry>& knot,
                                     const std::vector<std::vector<Step>>& steps, Survey& survey) {
  std::map<std::pair<Entry, Entry>, const Step*> links;
  for (const Entry entry : knot) {
    for (const Step& step : steps[entry]) links.try_emplace({entry, step.to}, &step);
  }
  std::vector<Turn> circle;
  for (const auto& link : links) {
    const std::vector<Entry> ends{link.first.first, link.first.second};
    const auto back = links.find({ends[1], ends[0]});
    if (back == links.end() || ends[0] > ends[1]) continue;
    std::vector<ExpressionId> conditions;
    add_conditions(survey.graph, *link.second, conditions);
    add_conditions(survey.graph, *back->second, conditions);
    if (survey.conditions.satisfy(conditions)) circle = circle_in(ends, steps, survey);
    if (!circle.empty()) break;
  }
  return circle;
}

}  // namespace

void find_instant_circles(Survey& survey) {
  const std::vector<std::vector<Step>> steps = instant_steps(survey);
  for (const std::vector<Entry>& knot : knots(steps)) {
    std::vector<ExpressionId> conditions;
    for (const Entry entry : knot) {
      for (const Step& step : steps[entry]) add_conditions(survey.graph, step, conditions);
    }
    std::vector<Turn> circle;
    const auto closes = [&] { return !(circle = circle_in(knot, steps, survey)).empty(); };
    if (survey.conditions.search(conditions, closes) == Search::not_found) {
      circle = shortest_circle_in(knot, steps, survey);
    }
    if (!circle.empty()) warn(survey, circle);
  }
}

}  // namespace segue::check
