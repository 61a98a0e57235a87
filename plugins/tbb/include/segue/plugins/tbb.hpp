#pragma once

#include <segue/pose/crowd.hpp>

namespace segue {

/// Runs a crowd on oneTBB: on at most `threads` threads, the caller's among them, or without a
/// positive number in the task arena of the thread that updates the crowd.
[[nodiscard]] ParallelFor tbb_parallel_for(int threads = 0);

}  // namespace segue
