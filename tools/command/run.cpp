#include <array>
#include <cstdio>

#include <fmt/core.h>

#include <segue/scenario/scenario.hpp>
#include <segue/scenario/timeline.hpp>

#include "console.hpp"
#include "replay.hpp"

namespace segue::command {
namespace {

constexpr const char* input_name = "<stdin>";

struct RunArguments {
  std::string script;
  double fps = 60;
  bool json = false;
  std::string html;
};

/// Writes each problem as it arises, in its place in the timeline.
struct Complainer final : scenario::Observer {
  void problem(const scenario::Stage& /*stage*/, const Diagnostic& problem) override {
    complain({problem});
  }
};

Result<scenario::Scenario> read_standard_input(const scenario::Harness& harness) {
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) {
    bytes.append(block.data(), size);
    if (bytes.size() > max_text_bytes) {
      return failure(
          input_name, "limit",
          fmt::format("the input is larger than the limit of {} MiB", max_text_bytes >> 20));
    }
  }
  return scenario::parse_scenario(bytes, input_name, harness);
}

Exit run(const RunArguments& arguments, const Registry& registry) {
  if (refuses_to_replace(arguments.html, ".html")) return Exit::failed;
  const scenario::Harness harness{registry};
  const Result<scenario::Scenario> script =
      arguments.script == "-" ? read_standard_input(harness)
                              : scenario::load_scenario(arguments.script, harness);
  if (!script) return complain(script.error());
  complain(script->actor.warnings);

  const auto timeline =
      arguments.json ? scenario::json_timeline(say) : scenario::text_timeline(say);
  Complainer complainer;
  const scenario::RunOptions options{arguments.fps, {timeline.get(), &complainer}};
  const Result<scenario::RunResult> outcome =
      arguments.html.empty() ? scenario::run(*script, harness, options)
                             : run_with_replay(*script, harness, options, arguments.html);
  if (!outcome) return complain(outcome.error());
  const scenario::RunResult& result = *outcome;
  if (!arguments.json && !result.passed()) {
    say(fmt::format("\nFailed: {}.", counted(result.failures, "problem")));
  } else if (!arguments.json && result.expectations > 0) {
    say(fmt::format("\n{} held.", counted(result.expectations, "expectation")));
  }
  return result.passed() ? Exit::ok : Exit::failed;
}

}  // namespace

Subcommand run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {
      "run",
      "Play a scenario and print its timeline",
      {
          {"SCRIPT", &arguments->script, "A .scenario file, or - for standard input"},
          {"--fps", &arguments->fps, "Steps a second (60)", scenario::min_fps, scenario::max_fps},
          {"--json", &arguments->json, "Print one JSON object a line"},
          {"--html", &arguments->html, "Write a page that replays the run to this file"},
      },
      [arguments](const Registry& registry) { return run(*arguments, registry); }};
}

}  // namespace segue::command
