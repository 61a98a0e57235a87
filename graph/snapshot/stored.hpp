#pragma once

#include <string>
#include <string_view>

#include "snapshot/archive.hpp"
#include "snapshot/saved.hpp"

namespace segue {

/// What a stored snapshot holds.
struct Stored {
  Saved saved;
  Outset outset;
};

[[nodiscard]] std::string write_snapshot(const Definition& definition, Stored stored);

/// Refuses what no character can have stored. The block and the open spans are read only if they
/// have the layout of `definition`.
[[nodiscard]] Result<Stored> read_snapshot(const Definition& definition, std::string_view bytes);

/// Lists the live parts of a block. The one that it reads into must be all zeros.
void list_block(Archive& archive, const Definition& definition, const Block& block, Time now);

/// Lists the fades in `room`, whose ids must be below `ids`. Tells whether all is sound so far.
bool list_fades(Archive& archive, std::span<Fade> room, std::size_t ids, Time now);

/// Whether a state's or a motion's clock can have come to this by `now`.
[[nodiscard]] inline bool is_a_clock(const Ramp& seconds, Time now) {
  return seconds.since >= Time{} && seconds.since <= now && seconds.value >= 0 &&
         seconds.rate * ticks_per_second < 2 * max_rate;
}

/// From 0 to 1, but for rounding.
[[nodiscard]] inline bool is_a_share(float share) { return share >= 0 && share < 1.001F; }

[[nodiscard]] inline bool is_a_duration(Time time) { return time <= to_time(max_seconds); }

}  // namespace segue
