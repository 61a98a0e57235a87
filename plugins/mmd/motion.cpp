#include "motion.hpp"

#include <algorithm>
#include <unordered_map>

#include "fields.hpp"
#include "importing/bezier.hpp"
#include "importing/name_list.hpp"

namespace segue::mmd {
namespace {

constexpr double frames_a_second = 30;

/// Sorts a file's keys, which come in any order, into a track for each name.
template <class Key>
class TrackSorter {
 public:
  void add(std::string_view name, const Key& key) {
    const auto [entry, is_new] = indices_.try_emplace(name, tracks_.size());
    if (is_new) tracks_.push_back({decode_(name)});
    tracks_[entry->second].keys.push_back(key);
  }

  /// Of two keys on one frame, the later in the file counts.
  std::vector<Track<Key>> finish(double& duration) && {
    for (auto& [name, keys] : tracks_) {
      std::ranges::stable_sort(keys, {}, &Key::time);
      const auto same_time = [](const Key& a, const Key& b) { return a.time == b.time; };
      keys.erase(keys.begin(), std::unique(keys.rbegin(), keys.rend(), same_time).base());
      duration = std::max(duration, keys.back().time);
    }
    return std::move(tracks_);
  }

 private:
  Converter decode_{"CP932", "UTF-8"};
  std::unordered_map<std::string_view, std::size_t> indices_;
  std::vector<Track<Key>> tracks_;
};

double read_time(ByteReader& reader) { return reader.read<std::uint32_t>() / frames_a_second; }

void read_bone_keys(ByteReader& reader, Motion& motion) {
  reader.enter("bone keys");
  TrackSorter<BoneKey> tracks;
  for (std::size_t left = reader.count(111); left > 0; --left) {
    const std::string_view name = reader.padded_text(key_name_size);
    BoneKey key{read_time(reader), {read_position(reader), read_rotation(reader)}};
    for (Easing& easing : key.easings) {
      for (std::uint8_t& handle : easing) {
        handle = std::min<std::uint8_t>(reader.read<std::uint32_t>() & 0xFF, 127);
      }
    }
    tracks.add(name, key);
  }
  motion.bones = std::move(tracks).finish(motion.duration);
}

void read_morph_keys(ByteReader& reader, Motion& motion) {
  reader.enter("morph keys");
  TrackSorter<MorphKey> tracks;
  for (std::size_t left = reader.count(23); left > 0; --left) {
    const std::string_view name = reader.padded_text(key_name_size);
    tracks.add(name, {read_time(reader), reader.finite()});
  }
  motion.morphs = std::move(tracks).finish(motion.duration);
}

void read_switch_keys(ByteReader& reader, Motion& motion, importing::NameList& left_out) {
  reader.enter("IK switches");
  TrackSorter<SwitchKey> tracks;
  for (std::size_t left = reader.count(9); left > 0; --left) {
    const double time = read_time(reader);
    if (reader.read<std::uint8_t>() == 0) left_out.add("visibility keys");
    for (std::size_t goals = reader.count(21); goals > 0; --goals) {
      const std::string_view name = reader.padded_text(switch_name_size);
      tracks.add(name, {time, reader.read<std::uint8_t>() != 0});
    }
  }
  motion.ik_switches = std::move(tracks).finish(motion.duration);
}

double ease(const Easing& easing, double progress) {
  const auto [x1, y1, x2, y2] = easing;
  if (progress == 0 || (x1 == y1 && x2 == y2)) return progress;
  return importing::bezier_at(progress, glm::dvec2{x1, y1} / 127.0, glm::dvec2{x2, y2} / 127.0, 1);
}

/// The keys on either side of a time. Outside the keys, both are the nearest.
template <class Key>
struct Between {
  const Key& from;
  const Key& to;
  double progress;
};

template <class Key>
Between<Key> between(const std::vector<Key>& keys, double time) {
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (next == keys.begin()) return {*next, *next, 0};
  const Key& from = next[-1];
  if (next == keys.end()) return {from, from, 0};
  return {from, *next, (time - from.time) / (next->time - from.time)};
}

}  // namespace

Motion read_vmd(std::string_view bytes) {
  ByteReader reader{bytes};
  const std::string_view signature = reader.take(30);
  reader.take(signature.starts_with("Vocaloid Motion Data file") ? 10 : 20);

  Motion motion;
  read_bone_keys(reader, motion);
  read_morph_keys(reader, motion);
  // Older files end after any of the remaining parts.
  importing::NameList left_out;
  for (const auto& [part, size] :
       {std::pair{"camera keys", 61}, {"light keys", 28}, {"shadow keys", 9}}) {
    reader.enter(part);
    if (reader.left() > 0 && reader.skip_list(size) > 0) left_out.add(part);
  }
  if (reader.left() > 0) read_switch_keys(reader, motion, left_out);
  left_out.warn(motion.warnings, "these parts of the motion are left out");
  return motion;
}

Placement sample(const std::vector<BoneKey>& keys, double time) {
  const auto [from, to, progress] = between(keys, time);
  Placement movement = from.movement;
  if (progress == 0) return movement;
  for (int axis = 0; axis < 3; ++axis) {
    const double way = to.movement.translation[axis] - movement.translation[axis];
    if (way != 0) movement.translation[axis] += way * ease(to.easings[axis], progress);
  }
  if (to.movement.rotation != movement.rotation) {
    movement.rotation =
        glm::slerp(movement.rotation, to.movement.rotation, ease(to.easings[3], progress));
  }
  return movement;
}

double sample(const std::vector<MorphKey>& keys, double time) {
  const auto [from, to, progress] = between(keys, time);
  return from.weight + progress * (to.weight - from.weight);
}

bool sample(const std::vector<SwitchKey>& keys, double time) { return between(keys, time).from.on; }

}  // namespace segue::mmd
