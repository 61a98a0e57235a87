#pragma once

#include <array>
#include <bitset>
#include <functional>
#include <memory>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include <segue/pose/crowd.hpp>

#include "crowd_room.hpp"

namespace segue {

inline constexpr std::size_t cache_line = 64;

/// A bit for each place of a batch.
using Seats = std::bitset<pose_group_size>;

/// The places that one thread advances and poses at a time. It never moves.
struct alignas(cache_line) Batch {
  template <class T>
  using Each = std::array<T, pose_group_size>;

  Seats taken;
  Seats stale;  ///< Are posed at once, as the output lacks joints that they should have.
  Seats posed;
  Seats misfits;
  Seats behind;
  Seats eventful;

  Each<CrowdDetail> details;
  Each<std::uint64_t> serials{};
  Each<Room> rooms;
  Each<std::optional<Character>> characters;

  [[nodiscard]] Character& character(std::size_t seat) {
    return *characters[seat];  // NOLINT(bugprone-unchecked-optional-access): `taken` says so.
  }
};

struct CrowdData {
  static constexpr std::size_t nowhere = SIZE_MAX;

  Graph graph;
  Rig rig;
  ParallelFor parallel_for;

  std::pmr::monotonic_buffer_resource storage{std::pmr::new_delete_resource()};  ///< Of the rooms.
  std::size_t room_bytes = 0;  ///< Known once a character has been made.
  std::vector<std::unique_ptr<Batch>> batches;
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> free_places;
  std::size_t size = 0;
  std::size_t places = 0;
  std::uint64_t serial = 0;
  std::uint64_t frame = 0;  ///< How many calls have had an output.

  bool runs_controllers = false;
  std::size_t delivering = nowhere;  ///< The place whose slots are being called.

  /// A place's batch, and its seat there.
  [[nodiscard]] std::pair<Batch&, std::size_t> locate(std::size_t place) const {
    return {*batches[place / pose_group_size], place % pose_group_size};
  }

  /// Destroys a character that has been removed, and frees its place.
  void vacate(std::size_t place);
};

/// Marks a crowd as being inside controllers' code, even if that throws.
class RunningControllers {
 public:
  explicit RunningControllers(CrowdData& crowd) : flag_{crowd.runs_controllers} { flag_ = true; }
  RunningControllers(const RunningControllers&) = delete;
  RunningControllers& operator=(const RunningControllers&) = delete;
  ~RunningControllers() { flag_ = false; }

 private:
  bool& flag_;
};

[[nodiscard]] inline auto called_from_controller() {
  return failure("", "crowd-busy", "a crowd cannot be changed while its controllers are running");
}

}  // namespace segue
