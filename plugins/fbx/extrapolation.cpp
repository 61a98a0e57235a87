#include "extrapolation.hpp"

#include <algorithm>
#include <utility>

namespace segue::fbx {
namespace {

using namespace importing;

/// The file's letter for each way to carry on. Any other holds the last value.
enum Mode : char { repeat = 'R', repeat_with_offset = 'A', mirror = 'M', keep_slope = 'K' };

/// The same curve with time running backward from 0.
std::vector<Key> reversed(std::vector<Key> keys) {
  std::ranges::reverse(keys);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Key& key = keys[i];
    const Way way = i + 1 < keys.size() ? keys[i + 1].way : Way::linear;
    const Way other_step = way == Way::hold ? Way::jump : Way::hold;
    key = {-key.time,
           key.value,
           way == Way::hold || way == Way::jump ? other_step : way,
           {-key.out.slope, key.out.weight},
           {-key.in.slope, key.in.weight}};
  }
  return keys;
}

/// The keys that follow `keys` until `end`, starting at the time of their last.
std::vector<Key> keys_after(std::vector<Key> keys, const Record& rule, double end, Budget& budget) {
  const Value type = rule["Type"].value();
  const std::int64_t mode = type.bytes.empty() ? type.integer : type.bytes[0];
  Key last = keys.back();
  if (mode == keep_slope && last.time < end) {
    const Key& previous = keys[keys.size() - 2];
    const double slope =
        previous.way == Way::linear ? chord(previous, last).slope() : last.in.slope;
    return {{last.time, last.value}, {end, last.value + slope * (end - last.time)}};
  }
  if (mode != repeat && mode != repeat_with_offset && mode != mirror) return {};

  std::vector<Key> more;
  const Record& repetition = rule["Repetition"];
  // A negative count, which stands for ever, becomes a vast one.
  auto laps =
      static_cast<std::uint64_t>(repetition.values.empty() ? -1 : repetition.value().integer);
  for (; laps > 0 && last.time < end; --laps, last = more.back()) {
    budget.spend(32 * keys.size());
    if (mode == mirror) keys = reversed(std::move(keys));
    for (Key key : keys) {
      key.time = last.time + (key.time - keys[0].time);
      if (mode == repeat_with_offset) key.value += last.value - keys[0].value;
      more.push_back(key);
    }
  }
  return more;
}

}  // namespace

void extrapolate(const Record& curve, double duration, std::vector<Key>& keys, Budget& budget) {
  if (keys.size() < 2 || keys.front().time >= keys.back().time) return;
  const std::vector<Key> after = keys_after(keys, curve["Post-Extrapolation"], duration, budget);
  const std::vector<Key> before =
      reversed(keys_after(reversed(keys), curve["Pre-Extrapolation"], 0, budget));
  keys.insert(keys.end(), after.begin(), after.end());
  keys.insert(keys.begin(), before.begin(), before.end());
}

}  // namespace segue::fbx
