#include <fmt/core.h>

#include <segue/scenario/rounded.hpp>

#include "console.hpp"
#include "settings.hpp"

namespace segue::command {
namespace {

struct RouteArguments {
  std::string graph;
  std::string from;
  std::string to;
  std::optional<double> phase;
  std::vector<std::string> settings;
};

void show_hops(const Graph& graph, const Plan& plan) {
  double entered = 0;
  for (const Hop& hop : plan.hops) {
    const std::string name = graph.state(hop.from).name + " -> " + graph.state(hop.to).name;
    if (hop.hold != Hold::none && hop.starts > entered) {
      say(printable(fmt::format("{:8}  {} {}, for {} s", "", name, explain(graph, hop),
                                rounded(hop.starts - entered, 3))));
    }
    const double blend = to_seconds(graph.transition(hop.transition).duration);
    say(printable(fmt::format("{:8.3f}  {}{}", hop.starts, name,
                              blend > 0 ? fmt::format(" over {} s", rounded(blend, 3)) : "")));
    entered = hop.starts;
  }
  const StateId last = plan.hops.empty() ? plan.target : plan.hops.back().to;
  for (const StateId driven : graph.state(last).drives) {
    say(printable(fmt::format("{:8}  {} waits for {}", "", graph.state(last).name,
                              graph.state(driven).name)));
  }
  say(printable(fmt::format("{:8.3f}  arrived in {}", plan.eta, graph.state(plan.target).name)));
}

Exit route(const RouteArguments& arguments, const Registry& registry) {
  const std::optional<Actor> actor = load_or_complain(arguments.graph, registry);
  if (!actor) return Exit::failed;
  const Graph& graph = actor->graph;
  const Result<Character> character =
      place_character(*actor, arguments.settings, arguments.from, arguments.phase);
  const Result<StateId> target = graph.find_state(arguments.to);
  if (!character) complain(character.error());
  if (!target) complain(target.error());
  if (!character || !target) return Exit::failed;

  const Plan plan = character->plan(*target);
  const std::string title = fmt::format("{} to {}", arguments.from, arguments.to);
  if (plan.status != Status::planned) {
    say(printable(fmt::format("{}: {}: {}", title, to_string(plan.status), explain(graph, plan))));
    return Exit::failed;
  }
  say(printable(fmt::format("{}: {}, {}{} s", title, counted(plan.hops.size(), "hop"),
                            plan.exact ? "" : "about ", rounded(plan.eta, 3))));
  show_hops(graph, plan);
  return Exit::ok;
}

}  // namespace

Subcommand route_command() {
  const auto arguments = std::make_shared<RouteArguments>();
  return {"route",
          "Show the fastest way from one state to another, and each wait on it",
          {
              {"GRAPH", &arguments->graph, "A graph file, or a baked one"},
              {"FROM", &arguments->from, "The state to start in"},
              {"TO", &arguments->to, "The state to request"},
              {"--phase", &arguments->phase, "How far into FROM to start, from 0 to 1", 0, 1},
              set_option(arguments->settings),
          },
          [arguments](const Registry& registry) { return route(*arguments, registry); }};
}

}  // namespace segue::command
