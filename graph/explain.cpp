#include <segue/graph/plan.hpp>

#include <array>

#include <fmt/format.h>

namespace segue {
namespace {

std::string window_of(const Graph& graph, const Hop& hop) {
  const Window window = graph.window(hop.from, hop.transition);
  if (window.kind == Window::Kind::range) {
    return fmt::format("its window [{}, {}]", window.opens, window.closes);
  }
  return window.kind == Window::Kind::end ? "its window \"end\"" : "its window \"any\"";
}

}  // namespace

std::string_view to_string(Status status) {
  constexpr std::array names{"none",    "planned", "blocked",    "unreachable", "late",
                             "refused", "arrived", "superseded", "cancelled",   "failed"};
  return names.at(static_cast<std::size_t>(status));
}

std::string explain(const Graph& graph, const Hop& hop) {
  const Transition& transition = graph.transition(hop.transition);
  const std::string& from = graph.state(hop.from).name;
  switch (hop.hold) {
    case Hold::none:
      return "starts at once";
    case Hold::blend:
      return fmt::format("waits for the blend into \"{}\"", from);
    case Hold::window:
      return "waits for " + window_of(graph, hop);
    case Hold::event:
      return fmt::format("waits for the event {}", fmt::join(graph.state(hop.to).enter_at, " or "));
    case Hold::ending:
      return fmt::format("waits for \"{}\" to end", from);
    case Hold::wait_for:
      return fmt::format("waits for the game to make \"{}\" true", graph.text(transition.wait_for));
    case Hold::condition:
      return fmt::format("is shut by its condition \"{}\"", graph.text(transition.when));
    case Hold::passed_window:
      return fmt::format("is shut because {} has passed", window_of(graph, hop));
    case Hold::stopped_clock:
      return fmt::format("is shut because the clock of \"{}\" is stopped", from);
    case Hold::interrupt:
      return "is shut by an automatic interrupt that starts first";
    case Hold::circle:
      return "rests, having started at this instant already";
  }
  return {};
}

std::string explain(const Graph& graph, const Plan& plan) {
  if (plan.status == Status::refused) {
    return plan.target == StateId::none ? "the graph has no such state"
                                        : "\"within\" must be from 0 to 1000000 seconds";
  }
  if (plan.status == Status::planned || plan.target == StateId::none) return {};
  const std::string& target = graph.state(plan.target).name;
  if (plan.status == Status::late && plan.reason.hold == Hold::none) {
    return fmt::format("the fastest route to \"{}\" takes {:.4g} s", target, plan.eta);
  }
  const Reason& reason = plan.reason;
  const std::string& from = graph.state(reason.state).name;
  if (plan.status == Status::unreachable) {
    return fmt::format("no chain of transitions leads from \"{}\" to \"{}\"", from, target);
  }
  if (reason.transition == TransitionId::none) {
    return reason.hold == Hold::stopped_clock
               ? fmt::format("the clock of \"{}\" is stopped", from)
               : fmt::format("\"{}\" waits for a graph that never arrives", from);
  }
  const Transition& transition = graph.transition(reason.transition);
  const std::string to = transition.to == StateId::none
                             ? "the state before"
                             : '"' + graph.state(transition.to).name + '"';
  if (reason.hold == Hold::interrupt) {
    const std::string_view when = graph.text(transition.when);
    return fmt::format("the automatic interrupt from \"{}\" to {} starts first{}", from, to,
                       when.empty() ? "" : fmt::format(", as \"{}\" holds", when));
  }
  return fmt::format(
      "the transition from \"{}\" to {} {}", from, to,
      explain(graph, Hop{reason.transition, reason.state, transition.to, reason.hold}));
}

}  // namespace segue
