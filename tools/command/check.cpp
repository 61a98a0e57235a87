#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <segue/check/check.hpp>
#include <segue/check/latency.hpp>
#include <segue/scenario/json_text.hpp>
#include <segue/scenario/rounded.hpp>

#include "console.hpp"
#include "settings.hpp"

namespace segue::command {
namespace {

/// Keeps a time that equals the limit from failing by its rounding.
constexpr double latency_slack = 1e-6;

struct CheckArguments {
  std::string graph;
  bool strict = false;
  bool json = false;
  bool latency = false;
  std::optional<double> max_latency;
  std::vector<std::string> settings;
};

JsonText to_json(const Diagnostic& finding) {
  return JsonText::object({{"type", "finding"},
                           {"severity", finding.severity == Severity::error ? "error" : "warning"},
                           {"code", finding.code},
                           {"file", finding.file},
                           {"line", finding.at.line},
                           {"column", finding.at.column},
                           {"message", finding.message}});
}

JsonText to_json(const Graph& graph, const check::Latency& latency) {
  JsonText assumed = JsonText::object();
  for (const auto& [variable, value] : latency.assumed) {
    assumed.add(graph.variable(variable).name,
                std::visit([](const auto& plain) { return JsonText{plain}; }, value));
  }
  const auto tidy = [](double seconds) { return std::round(seconds * 1e5) / 1e5; };
  JsonText object = JsonText::object({{"type", "latency"},
                                      {"from", graph.state(latency.from).name},
                                      {"to", graph.state(latency.to).name},
                                      {"status", to_string(latency.status)},
                                      {"best", tidy(latency.best)},
                                      {"worst", tidy(latency.worst)},
                                      {"exact", latency.exact},
                                      {"assumed", assumed}});
  return latency.reason.empty() ? object : object.add("reason", latency.reason);
}

std::string to_row(const Graph& graph, const check::Latency& latency) {
  const auto cell = [&](double seconds) {
    if (latency.status == Status::blocked) return std::string{"blocked"};
    if (!std::isfinite(seconds)) return std::string{"never"};
    return fmt::format("{}{:.3f}", latency.exact ? "" : "~", seconds);
  };
  std::string row = fmt::format("{:>8} {:>8}  {} -> {}", cell(latency.best), cell(latency.worst),
                                graph.state(latency.from).name, graph.state(latency.to).name);
  if (!latency.assumed.empty()) row += ", given " + check::describe(graph, latency.assumed);
  if (latency.status != Status::unreachable && !latency.reason.empty()) {
    row += ": " + latency.reason;
  }
  return printable(row);
}

Diagnostic too_slow(const Graph& graph, const check::Latency& latency, double limit) {
  const State& from = graph.state(latency.from);
  const std::string outcome = std::isfinite(latency.worst)
                                  ? fmt::format("takes up to {} s, over the limit of {} s",
                                                rounded(latency.worst, 3), limit)
                                  : "may never arrive: " + latency.reason;
  return {graph.files()[from.source.file].string(), from.source.at, "slow-route",
          fmt::format(R"(a request from "{}" to "{}" {})", from.name, graph.state(latency.to).name,
                      outcome)};
}

/// Prints the table if it is asked for, and gives the routes that are too slow.
Diagnostics check_latencies(const CheckArguments& arguments, const Actor& actor) {
  const Graph& graph = actor.graph;
  Diagnostics slow;
  const auto take = [&](const check::Latency& latency) {
    if (arguments.latency) {
      say(arguments.json ? to_json(graph, latency).text() : to_row(graph, latency));
    }
    if (arguments.max_latency && latency.status == Status::planned &&
        latency.worst > *arguments.max_latency + latency_slack) {
      slow.push_back(too_slow(graph, latency, *arguments.max_latency));
    }
  };
  const Result<void> measured =
      read_settings(arguments.settings, actor).and_then([&](const check::Settings& settings) {
        if (arguments.latency && !arguments.json) {
          say("    best    worst  seconds from state to state");
        }
        return check::measure_latencies(actor, settings, take);
      });
  return measured ? slow : measured.error();
}

Diagnostics findings_of(const CheckArguments& arguments, const Registry& registry) {
  const Result<Actor> actor = load(arguments.graph, registry);
  if (!actor) return actor.error();
  Diagnostics findings = actor->warnings;
  for (check::Finding& found : check::find_faults(*actor)) {
    findings.push_back(std::move(found.diagnostic));
  }
  if (arguments.latency || arguments.max_latency) {
    std::ranges::move(check_latencies(arguments, *actor), std::back_inserter(findings));
  }
  return findings;
}

Exit check_graph(const CheckArguments& arguments, const Registry& registry) {
  if (!arguments.settings.empty() && !arguments.latency && !arguments.max_latency) {
    return refuse_usage("--set applies only to --latency and --max-latency");
  }
  const Diagnostics findings = findings_of(arguments, registry);
  bool fails = false;
  for (const Diagnostic& finding : findings) {
    const bool is_error = finding.severity == Severity::error;
    if (arguments.json) say(to_json(finding).text());
    if (!arguments.json || is_error) complain({finding});
    fails = fails || is_error || arguments.strict;
  }
  return fails ? Exit::failed : Exit::ok;
}

}  // namespace

Subcommand check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {"check",
          "Look for faults in a graph without playing it",
          {
              {"GRAPH", &arguments->graph, "A graph file, or a baked one"},
              {"--strict", &arguments->strict, "Fail on warnings too"},
              {"--json", &arguments->json, "Print one JSON object a line"},
              {"--latency", &arguments->latency, "Print the best and worst time between states"},
              {"--max-latency", &arguments->max_latency,
               "Fail if a request can take more seconds than this", 0, max_seconds},
              set_option(arguments->settings),
          },
          [arguments](const Registry& registry) { return check_graph(*arguments, registry); }};
}

}  // namespace segue::command
