#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>

#include <segue/graph/graph.hpp>

namespace segue::check {

struct Fault {
  std::string code;
  StateId state{};
  std::string message;
  Time until{};         ///< How far a scenario must run to show it,
  std::string closing;  ///< and the lines that then fail.
};

using FaultKinds = std::set<std::pair<std::string, StateId>>;

/// Keeps the first fault of a run that is not of a known kind.
class FirstFault {
 public:
  explicit FirstFault(const FaultKinds& known) : known_{known} {}

  void offer(Fault fault) {
    if (!fault_ && !known_.contains({fault.code, fault.state})) fault_ = std::move(fault);
  }

  [[nodiscard]] const std::optional<Fault>& get() const { return fault_; }

 private:
  const FaultKinds& known_;
  std::optional<Fault> fault_;
};

}  // namespace segue::check
