#include "play/travel.hpp"

#include <segue/graph/portable_math.hpp>

namespace segue {
namespace {

// Changing weights are summed over a grid that is fixed in time, so the frame rate hardly matters.
constexpr Time grid{ticks_per_second / 240};
constexpr std::int64_t most_slices = 200'000;

glm::dvec3 turned(const glm::dvec3& v, double yaw) {
  if (yaw == 0) return v;
  const double c = portable::cos(yaw);
  const double s = portable::sin(yaw);
  return {c * v.x + s * v.z, v.y, c * v.z - s * v.x};
}

Travel along(const RootTrack& track, double from, double to) {
  const glm::dvec4 a = track.at(from);
  const glm::dvec4 b = track.at(to);
  return {turned(glm::dvec3{b - a}, -a.w), b.w - a.w};
}

Travel repeated(Travel lap, std::uint64_t count) {
  Travel all;
  for (; count > 0; count /= 2) {
    if (count % 2 == 1) all = then(all, lap);
    lap = then(lap, lap);
  }
  return all;
}

Travel of_play(const RootTrack& track, const Playhead& playhead, Time from, Time to) {
  const auto wraps = static_cast<std::uint64_t>(playhead.lap(to) - playhead.lap(from));
  if (wraps == 0) return along(track, playhead.phase(from), playhead.phase(to));
  const Loop& loop = playhead.loop;
  const Travel whole_laps = repeated(along(track, loop.start, loop.end), wraps - 1);
  return then(then(along(track, playhead.phase(from), loop.end), whole_laps),
              along(track, loop.start, playhead.phase(to)));
}

/// The weighted sum, at the weights and headings of the slice's middle.
Travel of_slice(const Definition& definition, const Score& score, Time from, Time to) {
  score.set_levels(from + (to - from) / 2);
  Travel sum;
  double total = 0;
  for (const Score::Part& part : score.parts) {
    for (std::uint32_t i = part.first; i < part.end; ++i) {
      const Voice& voice = score.voices[i];
      if (voice.pinned == no_index) continue;
      const double weight = static_cast<double>(part.weight) * score.level(part.level) *
                            voice.weight * score.level(voice.level);
      const Travel own = of_play(definition.pinned[voice.pinned].track, voice.playhead, from, to);
      sum.translation += weight * turned(own.translation, -own.yaw / 2);
      sum.yaw += weight * own.yaw;
      total += weight;
    }
  }
  const double scale = total > 1.00001 ? 1 / total : 1;
  return {turned(sum.translation * scale, sum.yaw * scale / 2), sum.yaw * scale};
}

/// Whether one sum gives the travel over any stretch of time.
bool sums_at_once(const Definition& definition, const Score& score) {
  const auto turns_in_part = [&](const Voice& voice) {
    const bool alone = voice.weight == 1 && score.voices.size() == 1 && score.parts[0].weight == 1;
    return voice.pinned != no_index && definition.pinned[voice.pinned].track.turns && !alone;
  };
  return score.is_steady() && std::ranges::none_of(score.voices, turns_in_part);
}

}  // namespace

Travel then(const Travel& first, const Travel& second) {
  return {first.translation + turned(second.translation, first.yaw), first.yaw + second.yaw};
}

Travel travel_between(const Definition& definition, const Score& score, Time from, Time to) {
  if (sums_at_once(definition, score)) return of_slice(definition, score, from, to);
  const Time slice = grid * (1 + (to - from) / grid / most_slices);
  Travel travel;
  while (from < to) {
    const Time end = std::min(to, slice * (from / slice + 1));
    travel = then(travel, of_slice(definition, score, from, end));
    from = end;
  }
  return travel;
}

}  // namespace segue
