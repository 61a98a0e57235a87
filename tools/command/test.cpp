#include <algorithm>
#include <cstdio>
#include <set>

#include <fmt/format.h>

#include <segue/files/write_file.hpp>
#include <segue/scenario/coverage.hpp>
#include <segue/scenario/suite.hpp>

#include "console.hpp"
#include "junit.hpp"
#include "replay.hpp"

namespace segue::command {
namespace {

using scenario::Coverage;
using scenario::TestResult;

struct TestArguments {
  std::vector<std::string> paths;
  std::vector<double> rates = scenario::TestOptions{}.rates;
  std::string filter;
  std::string junit;
  std::string html;
  bool coverage = false;
};

void show(const TestResult& result) {
  say(fmt::format("{:<7}{}", result.passed() ? "ok" : "FAILED", printable(result.file.string())));
  if (result.problems.empty()) return;
  std::fflush(stdout);
  std::fputs((result.report() + '\n').c_str(), stderr);
}

/// A path without scenarios is a failed test of its own.
std::vector<TestResult> test_all(const TestArguments& arguments, const scenario::Harness& harness,
                                 const scenario::TestOptions& options) {
  std::vector<TestResult> results;
  for (const std::string& path : arguments.paths) {
    const auto files = scenario::find_scenarios(path);
    if (!files) {
      show(results.emplace_back(TestResult{.file = path, .problems = files.error()}));
      continue;
    }
    for (const std::filesystem::path& file : *files) {
      if (file.generic_string().find(arguments.filter) == std::string::npos) continue;
      show(results.emplace_back(scenario::test_scenario(file, harness, options)));
    }
  }
  return results;
}

/// Runs each scenario that failed once more, at the highest rate at which it did, for its page.
void write_replays(const std::vector<TestResult>& results, const scenario::Harness& harness,
                   const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const TestResult& result : results) {
    if (result.failed_rates.empty()) continue;
    const std::string stem = result.file.stem().string();
    std::string name = stem;
    for (int n = 2; !names.insert(name).second; ++n) name = fmt::format("{}-{}", stem, n);
    const std::filesystem::path page = folder / (name + ".html");
    const auto run =
        scenario::load_scenario(result.file, harness).and_then([&](const auto& script) {
          return run_with_replay(script, harness, {std::ranges::max(result.failed_rates)}, page);
        });
    if (run) {
      say(printable(fmt::format("Replay of {}: {}", result.file.string(), page.string())));
    } else {
      complain(run.error());
    }
  }
}

void show_coverage(const std::vector<Coverage::Item>& items) {
  const auto share = [&](bool of_states, std::string_view noun) {
    std::size_t reached = 0;
    std::size_t all = 0;
    for (const Coverage::Item& item : items) {
      if (item.is_state != of_states) continue;
      ++all;
      reached += item.reached ? 1 : 0;
    }
    return fmt::format("{} of {}", reached, counted(all, noun));
  };
  say(fmt::format("\nReached {} and {}.", share(true, "state"), share(false, "transition")));
  for (const Coverage::Item& item : items) {
    if (item.reached) continue;
    say(printable(fmt::format("{}:{}:{}: never reached: {} {}", item.file, item.at.line,
                              item.at.column, item.is_state ? "state" : "transition", item.name)));
  }
}

Exit test(const TestArguments& arguments, const Registry& registry) {
  if (refuses_to_replace(arguments.junit, ".xml")) return Exit::failed;
  Coverage coverage;
  scenario::TestOptions options{arguments.rates};
  if (arguments.coverage) options.observers.push_back(&coverage);
  const std::vector<TestResult> results = test_all(arguments, {registry}, options);
  if (results.empty()) {
    const std::string message = fmt::format(R"(no scenario's path has "{}")", arguments.filter);
    return complain({{{}, {}, "no-scenarios", message}});
  }

  if (!arguments.html.empty()) write_replays(results, {registry}, arguments.html);
  if (arguments.coverage) show_coverage(coverage.items());
  const auto passed = static_cast<std::size_t>(std::ranges::count_if(results, &TestResult::passed));
  say(fmt::format("\n{} passed, {} failed, at {} fps.", passed, results.size() - passed,
                  fmt::join(arguments.rates, ", ")));
  if (!arguments.junit.empty()) {
    const Result<void> written = write_file(arguments.junit, junit(results), IfExists::replace);
    if (!written) return complain(written.error());
  }
  return passed == results.size() ? Exit::ok : Exit::failed;
}

}  // namespace

Subcommand test_command() {
  const auto arguments = std::make_shared<TestArguments>();
  return {"test",
          "Run scenarios at several frame rates",
          {
              {"PATH", &arguments->paths, "Scenario files, or folders of them"},
              {"--fps", &arguments->rates, "The frame rates (1,7,60,144)", scenario::min_fps,
               scenario::max_fps},
              {"--filter", &arguments->filter, "Run only scenarios whose path has this text"},
              {"--junit", &arguments->junit, "Write the results to this file as JUnit XML"},
              {"--html", &arguments->html, "Write a replay of each failure into this folder"},
              {"--coverage", &arguments->coverage, "List the states and transitions never reached"},
          },
          [arguments](const Registry& registry) { return test(*arguments, registry); }};
}

}  // namespace segue::command
