#include <segue/plugins/tbb.hpp>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace segue {
namespace {

void run_in_present_arena(std::size_t count, const RangeJob& job) {
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range{0, count}, [&](const Range& range) { job(range.begin(), range.end()); });
}

}  // namespace

ParallelFor tbb_parallel_for(int threads) {
  if (threads <= 0) return run_in_present_arena;
  const auto arena = std::make_shared<tbb::task_arena>(threads);
  return [arena](std::size_t count, const RangeJob& job) {
    arena->execute([&] { run_in_present_arena(count, job); });
  };
}

}  // namespace segue
