#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <segue/scenario/scenario.hpp>

namespace segue::scenario {

struct TestOptions {
  std::vector<double> rates{1, 7, 60, 144};  ///< Frames a second.
  std::vector<Observer*> observers;          ///< Of every run.
};

/// How one scenario did at several frame rates.
struct TestResult {
  std::filesystem::path file;
  std::size_t expectations = 0;
  /// Those that kept it from running; or else of its first run that failed; or else its warnings.
  Diagnostics problems;
  std::vector<double> failed_rates;
  /// The last lines of that run's timeline, up to its first failure.
  std::vector<std::string> timeline;

  [[nodiscard]] bool passed() const;
  /// The problems, the rates and the timeline, as lines of text.
  [[nodiscard]] std::string report() const;
};

/// A file itself, or the `.scenario` files in and below a folder, in order. None is an error.
[[nodiscard]] Result<std::vector<std::filesystem::path>> find_scenarios(
    const std::filesystem::path& path);

/// A scenario that expects nothing fails.
[[nodiscard]] TestResult test_scenario(const std::filesystem::path& file,
                                       const Harness& harness = {},
                                       const TestOptions& options = {});

}  // namespace segue::scenario
