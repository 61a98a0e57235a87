#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <segue/scenario/harness.hpp>
#include <segue/scenario/observer.hpp>

namespace segue::scenario {

inline constexpr double min_fps = 0.001;
inline constexpr double max_fps = 10'000;

/// A scenario whose graph is loaded and whose lines have been checked. It can be run many times.
struct Scenario {
  std::filesystem::path file;  ///< For diagnostics, and the folder that its paths start from.
  Actor actor;
  std::uint64_t seed = 0;
  std::string commands;  ///< The text after the `graph` and `seed` lines.
  int first_line = 1;    ///< The number of that text's first line.
};

struct RunOptions {
  double fps = 60;                   ///< From `min_fps` to `max_fps`.
  std::vector<Observer*> observers;  ///< The caller's, for the length of the run.
};

struct RunResult {
  std::size_t expectations = 0;
  std::size_t failures = 0;  ///< Failed expectations and refused commands.
  Diagnostics problems;      ///< Those, and warnings.

  [[nodiscard]] bool passed() const { return failures == 0; }
};

/// Reads a scenario and its graph, or gives all of their problems.
[[nodiscard]] Result<Scenario> load_scenario(const std::filesystem::path& file,
                                             const Harness& harness = {});

/// The same, from the bytes that `file` holds or would hold.
[[nodiscard]] Result<Scenario> parse_scenario(std::string_view bytes,
                                              const std::filesystem::path& file,
                                              const Harness& harness = {});

/// Runs on after a failed expectation or a refused command, but not after a `wait until` that runs
/// out, since all that follows would be at the wrong time.
[[nodiscard]] RunResult run(const Scenario& scenario, const Harness& harness = {},
                            const RunOptions& options = {});

}  // namespace segue::scenario
