#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <segue/scenario/harness.hpp>

namespace segue::check {

struct ExploreOptions {
  std::uint64_t seed = 0;
  std::size_t runs = 200;
  std::size_t moves = 60;  ///< Inputs and steps in each run.
  double jump = 0.05;      ///< The least pose jump that counts, as a share of the rig's size.
  /// Called after each run, with the number of runs done and of discoveries made.
  std::function<void(std::size_t runs, std::size_t discoveries)> progress;
};

/// A fault that random play came upon.
struct Discovery {
  /// `request-never-ends`, `eta-untrue` or `pose-jump`, at the state that it concerns.
  Diagnostic diagnostic;
  /// A short scenario that fails for as long as the fault is there, all but its `graph` line.
  std::string commands;
};

struct Exploration {
  std::vector<Discovery> discoveries;
  std::size_t runs = 0;  ///< Fewer than were asked for if there are many discoveries.
  std::size_t requests = 0;
  std::size_t etas = 0;  ///< Exact ETAs that were seen to come true.
  double seconds = 0;    ///< Of play, on the characters' clocks.
};

/// Plays random requests, variables and steps. The same seed gives the same result.
[[nodiscard]] Exploration explore(const Actor& actor, const scenario::Harness& harness,
                                  const ExploreOptions& options = {});

}  // namespace segue::check
