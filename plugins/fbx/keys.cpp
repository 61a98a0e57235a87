#include "keys.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "extrapolation.hpp"

namespace segue::fbx {
namespace {

using namespace importing;

enum KeyFlag : std::uint32_t {
  constant_key = 0x2,
  cubic_key = 0x8,
  takes_next_value = 0x100,
  tcb_tangents = 0x200,
  user_tangents = 0x400,
  flat_beside_equal = 0x1000,
  time_independent = 0x2000,
  never_overshoots = 0x4000,
  weighted_out = 0x1000000,
  weighted_next_in = 0x2000000,
};

/// What a run of keys shares.
struct Attributes {
  std::uint32_t flags = 0;
  /// Its slope out, the next key's slope in, and both their weights in 16 bits each; or tension,
  /// continuity and bias.
  std::array<float, 3> data{};

  [[nodiscard]] bool has(KeyFlag flag) const { return (flags & flag) != 0; }
};

/// Text files from version 7200 on write each float's bits as an integer.
std::vector<float> read_attribute_data(const Record& record, const Document& document) {
  const char type = record.value().array_type;
  std::vector<float> data;
  if (type == 'i' || (type == 't' && document.version() >= 7200)) {
    for (const std::int64_t bits : read_array<std::int64_t>(record, document.budget())) {
      data.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
  } else {
    for (const double number : read_array<double>(record, document.budget())) {
      data.push_back(static_cast<float>(number));
    }
  }
  return data;
}

std::vector<Attributes> read_attributes(const Record& curve, const Document& document,
                                        std::size_t keys) {
  const auto flags = read_array<std::int64_t>(curve["KeyAttrFlags"], document.budget());
  const auto runs = read_array<std::int64_t>(curve["KeyAttrRefCount"], document.budget());
  const std::vector<float> data = read_attribute_data(curve["KeyAttrDataFloat"], document);
  if (flags.size() != runs.size() || data.size() != 4 * runs.size()) {
    refuse("the arrays of a curve's key attributes differ in length");
  }
  std::vector<Attributes> attributes;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    attributes.insert(attributes.end(),
                      std::min<std::uint64_t>(runs[run], keys - attributes.size()),
                      {static_cast<std::uint32_t>(flags[run]),
                       {data[4 * run], data[4 * run + 1], data[4 * run + 2]}});
  }
  attributes.resize(keys);
  return attributes;
}

/// The slope that MotionBuilder adds for a bias beyond 500.
double excess(double bias) { return 40 * std::pow(std::max(std::abs(bias) / 100 - 5, 0.0), 2); }

/// The slope that the authoring tool gives a key by itself. `bias`, in percent, leans it
/// toward one chord.
double automatic_slope(const Key& key, Chord before, Chord after, const Attributes& attributes,
                       double bias) {
  const auto is_level = [](Chord side) { return side.exists() && side.rise == 0; };
  if (attributes.has(flat_beside_equal) && (is_level(before) || is_level(after))) return 0;
  if (!before.exists() || !after.exists()) {
    if (attributes.has(never_overshoots)) return 0;
    const double extra = attributes.has(time_independent) ? 0 : std::copysign(excess(bias), bias);
    return before.slope() + after.slope() + extra;
  }
  const double seconds = before.seconds + after.seconds;
  double slope = (before.rise + after.rise) / seconds;
  if (!attributes.has(time_independent)) {
    slope = (slope + std::lerp(before.slope(), after.slope(), before.seconds / seconds)) / 2;
    const double lean = (bias > 0 ? after : before).slope() - slope;
    slope += lean * std::abs(bias) / 100 +
             std::copysign(excess(bias), std::abs(lean) > 1e-5 ? lean : bias);
  }
  if (!attributes.has(never_overshoots)) return slope;
  if (before.rise * after.rise <= 0 || slope * after.rise < 0) return 0;
  return std::copysign(std::min({std::abs(slope), std::abs(before.slope()) / key.in.weight,
                                 std::abs(after.slope()) / key.out.weight}),
                       after.rise);
}

/// Kochanek and Bartels's tangents.
void set_tcb_slopes(Key& key, Chord before, Chord after, const Attributes& attributes) {
  const auto [tension, continuity, bias] = attributes.data;
  const double scale = (1 - tension) * (before.exists() && after.exists() ? 0.5 : 1);
  const double behind = scale * (1 + bias) * before.slope();
  const double ahead = scale * (1 - bias) * after.slope();
  key.in.slope = (1 - continuity) * behind + (1 + continuity) * ahead;
  key.out.slope = (1 + continuity) * behind + (1 - continuity) * ahead;
}

void shape_cubic(const Key& previous, Key& key, Key& next, const Attributes& attributes) {
  const Chord before = chord(previous, key);
  const Chord after = chord(key, next);
  key.way = Way::cubic;
  if (attributes.has(tcb_tangents)) return set_tcb_slopes(key, before, after, attributes);

  const auto weights = std::bit_cast<std::uint32_t>(attributes.data[2]);
  const auto weight = [](std::uint32_t bits) { return std::min((bits & 0xFFFF) / 1e4, 1.0); };
  if (attributes.has(weighted_out)) key.out.weight = weight(weights);
  key.out.slope = attributes.data[0];
  if (!attributes.has(user_tangents)) {
    // An automatic key keeps its biases where its slopes would be.
    key.in.slope = automatic_slope(key, before, after, attributes, -key.in.slope);
    key.out.slope = automatic_slope(key, before, after, attributes, key.out.slope);
  }
  if (&next == &key) return;
  next.in.slope = attributes.data[1];
  if (attributes.has(weighted_next_in)) next.in.weight = weight(weights >> 16);
}

void shape_keys(std::span<Key> keys, std::span<const Attributes> attributes) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (attributes[i].has(constant_key)) {
      keys[i].way = attributes[i].has(takes_next_value) ? Way::jump : Way::hold;
    } else if (attributes[i].has(cubic_key)) {
      shape_cubic(keys[i == 0 ? 0 : i - 1], keys[i], keys[std::min(i + 1, keys.size() - 1)],
                  attributes[i]);
    }
  }
}

}  // namespace

KeyCurve read_curve(const Record& curve, const Document& document, TakeRange range) {
  const auto ticks = read_array<std::int64_t>(curve["KeyTime"], document.budget());
  const auto values = read_array<double>(curve["KeyValueFloat"], document.budget());
  if (ticks.size() != values.size()) {
    refuse("a curve has {} times but {} values", ticks.size(), values.size());
  }
  document.budget().spend(16 * ticks.size());
  std::vector<Key> keys(ticks.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const double since = static_cast<double>(ticks[i]) - static_cast<double>(range.start);
    keys[i] = {since / document.ticks_a_second(), values[i]};
  }
  shape_keys(keys, read_attributes(curve, document, keys.size()));
  extrapolate(curve, range.duration, keys, document.budget());
  return KeyCurve{std::move(keys)};
}

}  // namespace segue::fbx
