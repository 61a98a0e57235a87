#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include <segue/graph/plan.hpp>
#include <segue/planner/search.hpp>

namespace segue {

/// A hop that a forecast has worked out.
struct Leg {
  TransitionId transition = TransitionId::none;
  StateId from{};
  StateId to{};
  Hold hold = Hold::none;
  bool exact = true;  ///< So far.
  Time starts{};
  Time arrives = never;  ///< If it is the last.
  Time surcharge{};      ///< What the route so far costs beyond its time.
};

/// The memory that planning works in. It grows to a peak and stays there.
struct Scratch {
  /// A search may ask for a route in a graph beneath its own, so each graph has its own.
  struct ForGraph {
    RouteSearch search;
    std::vector<Leg> legs;          ///< All that were tried,
    std::vector<std::byte> worlds;  ///< and the world after each.
    std::vector<Leg> route;
    std::vector<Cost> table;
  };

  std::vector<ForGraph> graphs;
  std::vector<std::byte> controllers;  ///< For the state that a forecast is entering.
  std::size_t steps = 0;               ///< That driven graphs have taken for the present answer.
};

/// Lends scratch to whichever characters are planning, so that a crowd needs one for each thread.
class ScratchPool {
 public:
  [[nodiscard]] std::unique_ptr<Scratch> take() {
    const std::scoped_lock lock{mutex_};
    if (free_.empty()) return nullptr;
    std::unique_ptr<Scratch> scratch = std::move(free_.back());
    free_.pop_back();
    return scratch;
  }

  void give_back(std::unique_ptr<Scratch> scratch) {
    const std::scoped_lock lock{mutex_};
    free_.push_back(std::move(scratch));
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Scratch>> free_;
};

struct Definition;

/// Scratch for as long as this lasts: that of the forecast round it, or else one from the pool.
class ScratchLease {
 public:
  explicit ScratchLease(const Definition& definition, Scratch* outer = nullptr);
  ScratchLease(const ScratchLease&) = delete;
  ScratchLease& operator=(const ScratchLease&) = delete;
  ~ScratchLease();

  [[nodiscard]] Scratch& operator*() const { return *scratch_; }

 private:
  const Definition& definition_;
  std::unique_ptr<Scratch> borrowed_;
  Scratch* scratch_;
};

}  // namespace segue
