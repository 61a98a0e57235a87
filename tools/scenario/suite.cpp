#include <segue/scenario/suite.hpp>

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include <segue/scenario/timeline.hpp>

namespace segue::scenario {
namespace {

constexpr std::size_t timeline_lines = 30;

/// Keeps the last lines of a timeline before the first failure.
struct LeadUp final : Observer {
  std::deque<std::string> lines;
  bool failed = false;

  void add(std::string_view line) {
    if (failed) return;
    lines.emplace_back(line);
    if (lines.size() <= timeline_lines) return;
    lines.pop_front();
    lines.front() = "     ...";
  }

  void problem(const Stage& /*stage*/, const Diagnostic& problem) override {
    failed = failed || problem.severity == Severity::error;
  }
};

void run_at(double fps, const Scenario& scenario, const Harness& harness,
            std::vector<Observer*> observers, TestResult& result) {
  LeadUp lead_up;
  const auto timeline = text_timeline([&](std::string_view line) { lead_up.add(line); });
  observers.insert(observers.end(), {timeline.get(), &lead_up});
  RunResult ran = run(scenario, harness, {fps, std::move(observers)});
  result.expectations = std::max(result.expectations, ran.expectations);
  if (result.failed_rates.empty()) {
    result.problems = std::move(ran.problems);
    if (!ran.passed()) result.timeline.assign(lead_up.lines.begin(), lead_up.lines.end());
  }
  if (!ran.passed()) result.failed_rates.push_back(fps);
}

}  // namespace

bool TestResult::passed() const {
  return std::ranges::find(problems, Severity::error, &Diagnostic::severity) == problems.end();
}

std::string TestResult::report() const {
  std::string text = to_string(problems);
  if (failed_rates.empty()) return text;
  text += fmt::format("It fails at {} fps. The timeline at {} fps:\n",
                      fmt::join(failed_rates, ", "), failed_rates.front());
  for (const std::string& line : timeline) text += line + '\n';
  return text;
}

Result<std::vector<std::filesystem::path>> find_scenarios(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::is_regular_file(path, error)) return std::vector{path};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry{path, error}, end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".scenario") files.push_back(entry->path());
  }
  if (error) return failure(path.string(), "unreadable-file", "cannot read: " + error.message());
  if (files.empty()) return failure(path.string(), "no-scenarios", "no .scenario file is here");
  std::ranges::sort(files);
  return files;
}

TestResult test_scenario(const std::filesystem::path& file, const Harness& harness,
                         const TestOptions& options) {
  TestResult result{file};
  Result<Scenario> scenario = load_scenario(file, harness);
  if (!scenario) {
    result.problems = std::move(scenario.error());
    return result;
  }
  for (const double fps : options.rates) run_at(fps, *scenario, harness, options.observers, result);
  if (result.passed() && result.expectations == 0) {
    result.problems.push_back(
        {file.string(), {}, "no-expectations", "the scenario expects nothing, so it cannot pass"});
  }
  return result;
}

}  // namespace segue::scenario
