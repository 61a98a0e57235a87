#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include "play/score.hpp"

namespace segue {

inline constexpr Time moment{ticks_per_second / 2000};  ///< Over which a weight's rate is measured.

/// The inertial entries of one graph that are still decaying. All zeros is none.
///
/// When one entry cuts into another, what is left of the older offsets becomes part of the new
/// one's starting offset and velocity. So all decay together, from the latest entry.
struct Inertia {
  static constexpr std::size_t most_cuts = 8;
  static constexpr std::size_t most_plays = 8;  ///< On a side of a cut; the heaviest are kept.

  struct Side {
    std::array<CutPlay, most_plays> plays;
    std::uint32_t count;

    void record(const Score& score, GraphId graph, Time now, bool before);
  };

  /// How much of a cut's own offset and velocity there is in some quantity.
  struct Gain {
    float offset;
    float velocity;
  };

  struct Record {
    Side before;
    Side after;
    Gain position;  ///< In the starting offset of the latest entry,
    Gain speed;     ///< and in its starting velocity.
  };

  /// Records what `graph` plays just before an inertial entry. `weight` and its rate by the second
  /// are those of the activation that the older entries belong to.
  void begin(const Score& score, GraphId graph, Time now, Time blend, float weight,
             float weight_rate);
  /// Records what it plays just after.
  void complete(const Score& score, GraphId graph, Time now);

  [[nodiscard]] bool is_active() const { return count > 0; }
  [[nodiscard]] Time end() const { return start + duration; }
  void clear() { count = 0; }

  /// Appends the cuts as they stand at `now`, newest first, for an activation of that weight.
  void add_cuts(Time now, float weight, std::pmr::vector<Cut>& cuts) const;

  /// For a graph in which the rig's clips from `first` on have moved up by `shift`.
  void shift_curves(std::uint32_t first, std::uint32_t shift);

  Time start;
  Time duration;
  std::uint32_t count;
  std::array<Record, most_cuts> records;

 private:
  /// A record's part in the offset at `now`, or in its rate of change.
  [[nodiscard]] Gain gain(const Record& record, Time now, bool rate) const;
};

}  // namespace segue
