#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include <segue/scenario/coverage.hpp>
#include <segue/scenario/suite.hpp>

#include "console.hpp"
#include "junit.hpp"

namespace segue::command {
namespace {

using scenario::Coverage;
using scenario::TestResult;

struct TestArguments {
  std::vector<std::string> paths;
  std::vector<double> rates = scenario::TestOptions{}.rates;
  std::string filter;
  std::string junit;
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
  Coverage coverage;
  scenario::TestOptions options{arguments.rates};
  if (arguments.coverage) options.observers.push_back(&coverage);
  const std::vector<TestResult> results = test_all(arguments, {registry}, options);
  if (results.empty()) {
    const std::string message = fmt::format(R"(no scenario's path has "{}")", arguments.filter);
    return complain({{{}, {}, "no-scenarios", message}});
  }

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
              {"--coverage", &arguments->coverage, "List the states and transitions never reached"},
          },
          [arguments](const Registry& registry) { return test(*arguments, registry); }};
}

}  // namespace segue::command
