#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "kernels/kernels.hpp"

namespace segue {

/// The memory of one call: a local pose with no blocks in use, and the kernels' scratch rows. It
/// lies on the stack, or for a large rig in a buffer that the thread keeps for its next call.
class Workspace {
 public:
  /// For channels of up to `lanes` joints or morphs.
  explicit Workspace(std::size_t lanes) {
    const std::size_t blocks = blocks_for(lanes);
    Row* next = blocks <= stack_blocks ? stack_.data() : thread_rows(blocks * rows_per_block);
    for (const Channel channel : all_channels) {
      pose[channel] = {next, 0};
      next += blocks * components_of(channel);
    }
    work = next;
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  LocalPose pose;
  Row* work;

 private:
  static constexpr std::size_t stack_blocks = 8;
  static constexpr std::size_t rows_per_block = 3 + 4 + 3 + 1 + work_rows_per_block;

  static Row* thread_rows(std::size_t count) {
    thread_local std::vector<Row> rows;
    if (rows.size() < count) rows.resize(count);
    return rows.data();
  }

  std::array<Row, stack_blocks * rows_per_block> stack_;
};

}  // namespace segue
