#include <segue/planner/cost_tables.hpp>

#include <atomic>
#include <mutex>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/property_map/function_property_map.hpp>

namespace segue {
namespace {

constexpr std::size_t most_work_at_load = 1'000'000;  // Goals times edges.
constexpr std::size_t most_bytes_kept = std::size_t{256} << 20;

using Reversed =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, CostTables::Edge,
                                       boost::no_property, std::uint32_t, std::uint32_t>;

Reversed reverse(std::uint32_t vertices, std::span<const CostTables::Edge> edges) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  ends.reserve(edges.size());
  for (const CostTables::Edge& edge : edges) ends.emplace_back(edge.to, edge.from);
  return {boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), edges.begin(), vertices};
}

void solve(const Reversed& graph, std::uint32_t goal, std::vector<Cost>& table) {
  const auto cost = [&](Reversed::edge_descriptor descriptor) {
    const CostTables::Edge& edge = graph[descriptor];
    return edge.serves(goal) ? edge.cost : no_way;
  };
  table.resize(num_vertices(graph));
  boost::dijkstra_shortest_paths_no_color_map(
      graph, goal, boost::dummy_property_map{}, table.data(),
      boost::make_function_property_map<Reversed::edge_descriptor>(cost),
      get(boost::vertex_index, graph), std::less<Cost>{}, std::plus<Cost>{}, no_way, Cost{},
      boost::default_dijkstra_visitor{});
}

}  // namespace

struct CostTables::Tables {
  struct Kept {
    std::atomic<bool> ready;
    std::vector<Cost> table;
  };

  Reversed graph;
  std::vector<Kept> kept;
  std::mutex keeping;
  std::size_t bytes = 0;
};

CostTables::CostTables(std::uint32_t vertices, std::uint32_t goals, std::span<const Edge> edges)
    : tables_{new Tables{reverse(vertices, edges), std::vector<Tables::Kept>(goals)}} {
  if (goals * (edges.size() + vertices) > most_work_at_load) return;
  std::vector<Cost> spare;
  for (std::uint32_t goal = 0; goal < goals; ++goal) static_cast<void>(to(goal, spare));
}

CostTables::CostTables(CostTables&&) noexcept = default;
CostTables& CostTables::operator=(CostTables&&) noexcept = default;
CostTables::~CostTables() = default;

std::span<const Cost> CostTables::to(std::uint32_t goal, std::vector<Cost>& spare) const {
  Tables::Kept& kept = tables_->kept[goal];
  if (kept.ready.load(std::memory_order_acquire)) return kept.table;

  solve(tables_->graph, goal, spare);
  const std::scoped_lock lock{tables_->keeping};
  if (!kept.ready && tables_->bytes < most_bytes_kept) {
    kept.table = spare;
    tables_->bytes += spare.size() * sizeof(Cost);
    kept.ready.store(true, std::memory_order_release);
  }
  return spare;
}

}  // namespace segue
