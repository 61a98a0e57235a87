#pragma once

#include <functional>
#include <string>

#include <segue/check/settings.hpp>

namespace segue::check {

/// How long a request takes from one state to another of the same graph, over all of its phases.
struct Latency {
  StateId from{};
  StateId to{};
  Status status = Status::unreachable;  ///< `planned` if there is a route from any phase.
  double best = 0;                      ///< Seconds; infinite without a route.
  double worst = 0;                     ///< Infinite also if a window can be missed for good.
  bool exact = true;
  Settings assumed;    ///< Values that had to be given to open the way.
  std::string reason;  ///< Why `worst` is infinite.
};

/// Gives `take` each pair of states in turn. Variables have their initial values but for
/// `settings`; where a condition then shuts the way, values that open it are assumed.
Result<void> measure_latencies(const Actor& actor, const Settings& settings,
                               const std::function<void(const Latency&)>& take);

}  // namespace segue::check
