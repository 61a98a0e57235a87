#include <fmt/core.h>

#include <segue/check/explore.hpp>
#include <segue/check/starter.hpp>
#include <segue/files/write_file.hpp>

#include "console.hpp"

namespace segue::command {
namespace {

struct ExploreArguments {
  std::string graph;
  std::string folder = ".";
  std::uint64_t seed = 0;
  std::uint64_t runs = check::ExploreOptions{}.runs;
  std::uint64_t moves = check::ExploreOptions{}.moves;
  double jump = check::ExploreOptions{}.jump;
};

/// A name for the scenario that no file has yet.
std::filesystem::path free_file(const ExploreArguments& arguments, const std::string& code) {
  const std::string graph = std::filesystem::path{arguments.graph}.filename().string();
  const std::string stem = graph.substr(0, graph.find('.')) + '-' + code;
  std::error_code unused;  // Writing the file reports it.
  for (int number = 1;; ++number) {
    const std::filesystem::path file =
        std::filesystem::path{arguments.folder} /
        (number == 1 ? stem + ".scenario" : fmt::format("{}-{}.scenario", stem, number));
    if (!std::filesystem::exists(file, unused)) return file.lexically_normal();
  }
}

void hand_over(const ExploreArguments& arguments, const check::Discovery& discovery) {
  complain({discovery.diagnostic});
  const std::filesystem::path file = free_file(arguments, discovery.diagnostic.code);
  const std::string text =
      fmt::format("# {}\ngraph \"{}\"\n{}", printable(discovery.diagnostic.message),
                  check::path_from(arguments.folder, arguments.graph), discovery.commands);
  const Result<void> written = write_file(file, text, IfExists::refuse);
  if (written) return say("Wrote " + printable(file.string()));
  complain(written.error());
  say(text);
}

Exit explore(const ExploreArguments& arguments, const Registry& registry) {
  const std::optional<Actor> actor = load_or_complain(arguments.graph, registry);
  if (!actor) return Exit::failed;
  check::ExploreOptions options{arguments.seed, arguments.runs, arguments.moves, arguments.jump};
  options.progress = [&](std::size_t runs, std::size_t discoveries) {
    show_progress(
        fmt::format("Run {} of {}, {}", runs, options.runs, counted(discoveries, "fault")));
  };
  const check::Exploration result = check::explore(*actor, {registry}, options);
  show_progress("");

  for (const check::Discovery& discovery : result.discoveries) hand_over(arguments, discovery);
  say(fmt::format(
      "{} in {}: {:.0f} s of play, {}, {} kept.",
      result.discoveries.empty() ? "No faults" : counted(result.discoveries.size(), "fault"),
      counted(result.runs, "run"), result.seconds, counted(result.requests, "request"),
      counted(result.etas, "exact ETA")));
  return result.discoveries.empty() ? Exit::ok : Exit::failed;
}

}  // namespace

Subcommand explore_command() {
  const auto arguments = std::make_shared<ExploreArguments>();
  return {"explore",
          "Play a graph at random, and write a short scenario for each fault",
          {
              {"GRAPH", &arguments->graph, "A graph file, or a baked one"},
              {"-o,--output", &arguments->folder, "The folder for the scenarios (this one)"},
              {"--seed", &arguments->seed, "The same seed plays the same runs (0)"},
              {"--runs", &arguments->runs, "How many runs to play (200)", 1, 1e9},
              {"--moves", &arguments->moves, "Inputs and steps in each run (60)", 1, 10'000},
              {"--jump", &arguments->jump,
               "The least pose jump, as a share of the rig's size (0.05)", 0.002, 1000},
          },
          [arguments](const Registry& registry) { return explore(*arguments, registry); }};
}

}  // namespace segue::command
