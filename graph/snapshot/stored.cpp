// The stored form of a snapshot: a signature, a version, a checksum of the rest, what any graph can
// take up, and last what only a graph with the same layout can.

#include "snapshot/stored.hpp"

#include <fmt/core.h>

#include "run/refusals.hpp"

namespace segue {

static void list_fields(Archive& archive, LayerMode& mode) { archive.up_to(LayerMode::none, mode); }

template <class A, class B>
static void list_fields(Archive& archive, std::pair<A, B>& pair) {
  archive(pair.first, pair.second);
}

static void list_fields(Archive& archive, Header& header) {
  glm::dvec3& place = header.travelled.translation;
  archive(header.now, header.carry, header.speed, header.seed, header.entries, place.x, place.y,
          place.z, header.travelled.yaw);
  archive.require(header.now <= oldest_clock + 2 * to_time(max_seconds) &&
                  std::abs(header.carry) < 1 && is_within(header.speed, max_rate));
}

static void list_fields(Archive& archive, GameText& given) { archive(given.variable, given.text); }

static void list_fields(Archive& archive, Outset::Playing& playing) {
  archive(playing.state, playing.clip, playing.phase, playing.blend_left, playing.blend_done,
          playing.one_shot);
  archive.require(is_within(playing.phase, 1) && is_a_duration(playing.blend_left) &&
                  is_a_share(playing.blend_done));
}

static void list_fields(Archive& archive, Outset::Standing& standing) {
  archive(standing.graph, standing.playing, standing.resting, standing.target, standing.ends,
          standing.status, standing.may_cut, standing.settled, standing.triggers);
  archive.require(standing.playing.size() <= max_activations);
}

static void list_fields(Archive& archive, Outset::Setting& setting) {
  archive.up_to(ValueType::trigger, setting.type);
  archive(setting.name, setting.value, setting.text);
}

static void list_fields(Archive& archive, OpenSpan& span) {
  archive(span.key, span.clip, span.event, span.graph, span.state, span.motion);
}

static void list_fields(Archive& archive, Motion& motion) {
  LayerStyle& style = motion.style;
  archive(motion.clip, motion.name, motion.loop, motion.priority, motion.fade, motion.morph_fade,
          motion.root_motion);
  archive.up_to(LayerReference::first_frame, style.reference);
  archive(style.mode, style.skips_single_keys, style.rate, style.mask, style.joint_modes,
          style.morph_modes);
  archive.require(is_within(motion.fade, max_seconds) &&
                  is_within(motion.morph_fade, max_seconds) && check_weights(style));
}

namespace {

constexpr std::string_view signature = "segue snapshot\r\n";
constexpr std::uint64_t version = 1;

void list_clock(Archive& archive, MotionClock& clock, std::size_t clips, Time now) {
  MotionClock::Change& change = clock.change;
  archive(clock.added, clock.removed, clock.id, clock.serial, change.from, change.first_speed,
          change.last_speed, change.begins, change.duration);
  const auto is_past = [&](Time time) { return time <= now || time == never; };
  archive.require(clock.added <= now && is_past(clock.removed) && is_past(change.begins) &&
                  (is_a_duration(change.duration) || change.duration == never) &&
                  is_within(change.first_speed, 2 * max_rate) &&
                  is_within(change.last_speed, max_rate));
  for (MotionClock::Take& take : clock.takes) archive(take.seconds, take.clip, take.serial);
  if (!list_fades(archive, clock.fades, 1, now)) return;
  const Fader fader{clock.fades};
  archive.require(fader.size() > 0);
  for (const Fade& fade : fader.fades()) {
    const MotionClock::Take& take = clock.takes[fade.slot()];
    archive.require(is_a_clock(take.seconds, now) && index(take.clip) < clips);
  }
}

void list_portable_part(Archive& archive, Saved& saved, Outset& outset) {
  auto motions = static_cast<std::uint32_t>(saved.motions.size());
  archive(saved.header, outset.fingerprint, outset.clips, outset.graphs, outset.variables,
          outset.draws, saved.motion_serial, motions);
  if (!archive.require(motions <= max_motions)) return;
  saved.motions.resize(motions);
  for (auto& [motion, clock] : saved.motions) {
    archive(motion);
    archive.require(index(motion.clip) < outset.clips.size());
    list_clock(archive, clock, outset.clips.size(), saved.header.now);
  }
}

void list_laid_out_part(Archive& archive, const Definition& definition, Saved& saved) {
  archive(saved.outlook.retime_at, saved.outlook.restless, saved.texts, saved.spans);
  for (const OpenSpan& span : saved.spans) {
    archive.require(is_in_list(span.clip, definition.clips) &&
                    span.event < definition.clip(span.clip).events.size() &&
                    is_in_list(span.graph, definition.machines) &&
                    (span.state == StateId::none || is_in_list(span.state, definition.states)));
  }
  saved.words.resize(definition.block_size / sizeof(std::uint64_t));
  list_block(archive, definition, {definition, reinterpret_cast<std::byte*>(saved.words.data())},
             saved.header.now);
}

auto damaged(std::string why) { return failure("", "damaged-snapshot", std::move(why)); }

}  // namespace

std::string write_snapshot(const Definition& definition, Stored stored) {
  Archive body;
  list_portable_part(body, stored.saved, stored.outset);
  list_laid_out_part(body, definition, stored.saved);
  const std::string bytes = body.take_written();

  Archive head;
  std::pair numbers{version, hash_text(bytes)};
  head(numbers);
  return std::string{signature} + head.take_written() + bytes;
}

Result<Stored> read_snapshot(const Definition& definition, std::string_view bytes) {
  if (!bytes.starts_with(signature)) return damaged("this is not a snapshot");
  Archive archive{bytes.substr(signature.size())};
  std::uint64_t its_version = 0;
  std::uint64_t checksum = 0;
  if (archive(its_version) && its_version != version) {
    return failure(
        "", "unknown-version",
        fmt::format("this segue reads version {} snapshots, not {}", version, its_version));
  }
  if (!archive(checksum) || checksum != hash_text(archive.unread())) {
    return damaged("the snapshot is damaged or cut short");
  }

  Stored stored;
  list_portable_part(archive, stored.saved, stored.outset);
  if (archive() && !has_same_layout(definition, stored.outset)) return stored;
  list_laid_out_part(archive, definition, stored.saved);
  if (archive.is_read_whole()) return stored;
  return damaged("the snapshot holds a state that no character can be in");
}

}  // namespace segue
