#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "kernels/kernels.hpp"

namespace segue {

/// The memory of one call: local poses with no lanes in use, and the kernels' scratch rows. It lies
/// on the stack, or if that would take over 38 KiB, in a buffer that the thread keeps for its next
/// call.
template <std::size_t Characters>
class Workspace {
 public:
  /// For channels of up to `lanes` joints or morphs.
  explicit Workspace(std::size_t lanes) {
    const std::size_t blocks = blocks_for(lanes);
    const std::size_t rows = Characters * blocks * rows_per_block + work_rows(lanes, Characters);
    Row* next = rows <= stack_.size() ? stack_.data() : thread_rows(rows);
    for (LocalPose& pose : poses) {
      for (const Channel channel : all_channels) {
        pose[channel] = {next, 0};
        next += blocks * components_of(channel);
      }
    }
    work = next;
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  std::array<LocalPose, Characters> poses;
  Row* work;

 private:
  static Row* thread_rows(std::size_t count) {
    thread_local std::vector<Row> rows;
    if (rows.size() < count) rows.resize(count);
    return rows.data();
  }

  std::array<Row, 608> stack_;
};

}  // namespace segue
