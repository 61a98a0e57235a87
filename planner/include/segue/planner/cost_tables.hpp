#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <segue/planner/cost.hpp>

namespace segue {

/// For each goal, the least that it can cost to reach it from each vertex. Safe to share between
/// threads.
class CostTables {
 public:
  /// One way from a vertex to another, and the least that it costs.
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    Cost cost;
    /// Only routes to the goals from `first_goal` up to `end_goal` may use the edge.
    std::uint32_t first_goal = 0;
    std::uint32_t end_goal = UINT32_MAX;

    [[nodiscard]] bool serves(std::uint32_t goal) const {
      return goal >= first_goal && goal < end_goal;
    }
  };

  /// The vertices below `goals` are the goals. Small graphs get all their tables now, larger ones
  /// each on its first use.
  CostTables(std::uint32_t vertices, std::uint32_t goals, std::span<const Edge> edges);
  CostTables(CostTables&&) noexcept;
  CostTables& operator=(CostTables&&) noexcept;
  ~CostTables();

  /// The table for `goal`. Once the kept tables fill their share of memory it is built in `spare`.
  [[nodiscard]] std::span<const Cost> to(std::uint32_t goal, std::vector<Cost>& spare) const;

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace segue
