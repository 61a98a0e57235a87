#include "play/inertia.hpp"

#include <algorithm>
#include <cmath>

namespace segue {
namespace {

CutPlay cut_play(const Score& score, std::size_t i, Time now, bool before) {
  const Voice& voice = score.voices[i];
  const Playhead& playhead = voice.playhead;
  const Time side = before ? now - Time{1} : now;
  CutPlay cut{score.plays[i]};
  cut.play.time = static_cast<float>(playhead.phase(side)) * voice.length;
  if (!playhead.stands_still(side)) {
    cut.time_rate = static_cast<float>(playhead.position.rate * ticks_per_second) * voice.length;
  }
  score.set_levels(before ? now - moment : now + moment);
  const float nearby = voice.weight * score.level(voice.level);
  score.set_levels(now);
  cut.play.weight = voice.weight * score.level(voice.level);
  cut.weight_rate =
      (nearby - cut.play.weight) / static_cast<float>(to_seconds(before ? -moment : moment));
  return cut;
}

}  // namespace

void Inertia::Side::record(const Score& score, GraphId graph, Time now, bool before) {
  const auto weight = [](const CutPlay& cut) { return cut.play.weight; };
  count = 0;
  for (const Score::Part& part : score.parts) {
    if (part.is_motion || part.graph != graph) continue;
    for (std::uint32_t i = part.first; i < part.end; ++i) {
      CutPlay cut = cut_play(score, i, now, before);
      if (count < plays.size()) {
        plays[count++] = cut;
        continue;
      }
      CutPlay& lightest = *std::ranges::min_element(plays, {}, weight);
      if (weight(lightest) < weight(cut)) std::swap(lightest, cut);
      std::ranges::max_element(plays, {}, weight)->play.weight += weight(cut);
    }
  }
}

Inertia::Gain Inertia::gain(const Record& record, Time now, bool rate) const {
  const auto seconds = static_cast<float>(to_seconds(duration));
  const float u = std::min(1.0F, static_cast<float>(to_seconds(now - start)) / seconds);
  const float v = 1 - u;
  // The cubic that starts with a given offset and velocity and ends at rest, or its derivative.
  const float of_position = rate ? -6 * u * v / seconds : v * v * (1 + 2 * u);
  const float of_speed = rate ? v * (1 - 3 * u) : v * v * u * seconds;
  return {of_position * record.position.offset + of_speed * record.speed.offset,
          of_position * record.position.velocity + of_speed * record.speed.velocity};
}

void Inertia::begin(const Score& score, GraphId graph, Time now, Time blend, float weight,
                    float weight_rate) {
  const std::span<Record> older = std::span{records}.first(count);
  for (Record& record : older) {
    const Gain value = gain(record, now, false);
    const Gain rate = gain(record, now, true);
    record.position = {weight * value.offset, weight * value.velocity};
    record.speed = {weight * rate.offset + weight_rate * value.offset,
                    weight * rate.velocity + weight_rate * value.velocity};
  }
  if (count == most_cuts) {
    const auto least = std::ranges::min_element(
        older, {}, [](const Record& record) { return std::abs(record.position.offset); });
    std::rotate(least, least + 1, older.end());
    --count;
  }
  start = now;
  duration = blend;
  Record& record = records[count++];
  record.before.record(score, graph, now, true);
  record.after.count = 0;
  record.position = {1, 0};
  record.speed = {0, 1};
}

void Inertia::complete(const Score& score, GraphId graph, Time now) {
  records[count - 1].after.record(score, graph, now, false);
}

void Inertia::add_cuts(Time now, float weight, std::pmr::vector<Cut>& cuts) const {
  for (std::size_t i = count; i-- > 0;) {
    const Record& record = records[i];
    const Gain value = gain(record, now, false);
    cuts.push_back({std::span{record.before.plays}.first(record.before.count),
                    std::span{record.after.plays}.first(record.after.count), weight * value.offset,
                    weight * value.velocity});
  }
}

void Inertia::shift_curves(std::uint32_t first, std::uint32_t shift) {
  for (Record& record : std::span{records}.first(count)) {
    for (Side* side : {&record.before, &record.after}) {
      for (CutPlay& cut : side->plays) cut.play.curves += cut.play.curves >= first ? shift : 0;
    }
  }
}

}  // namespace segue
