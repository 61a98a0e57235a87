#include "load/tally.hpp"

#include <array>
#include <bit>
#include <span>

#include <fmt/core.h>

#include <segue/graph/ids.hpp>
#include <segue/graph/value.hpp>

#include "limits.hpp"

namespace segue {
namespace {

std::size_t values_in(const Json& json) {
  std::size_t count = 1;
  for (const Json& item : json.items) count += values_in(item);
  return count;
}

/// `owner` is a file or a state.
void count_lists(const Json& owner, Tally& tally) {
  const auto items = [&](std::string_view key) {
    const Json* list = owner.find(key);
    return list == nullptr ? std::span<const Json>{} : list->items;
  };
  tally.transitions += items("transitions").size();
  tally.states += items("states").size();
  for (const Json& state : items("states")) count_lists(state, tally);
}

}  // namespace

Tally Tally::of(const Json& file, std::size_t bytes) {
  Tally tally{.values = values_in(file), .bytes = bytes};
  count_lists(file, tally);
  return tally;
}

Tally& Tally::operator+=(const Tally& more) {
  return *this = {states + more.states, transitions + more.transitions, values + more.values,
                  bytes + more.bytes};
}

std::optional<std::string> Tally::excess() const {
  constexpr std::string_view by_use = "counting a file each time that it is used";
  if (states > max_states) return fmt::format("there are more than {} states", max_states);
  if (transitions > max_transitions) {
    return fmt::format("there are more than {} transitions", max_transitions);
  }
  if (values > max_json_values) {
    return fmt::format("there are more than {} JSON values, {}", max_json_values, by_use);
  }
  if (bytes > max_all_text_bytes) {
    return fmt::format("there is more than {} MiB of text, {}", max_all_text_bytes >> 20, by_use);
  }
  return std::nullopt;
}

std::uint64_t hash_of(const Json& json, std::uint64_t hash) {
  const std::array<std::uint64_t, 4> head{index(json.kind) * 2 + (json.boolean ? 1U : 0U),
                                          json.key.size(), json.text.size() + json.items.size(),
                                          std::bit_cast<std::uint64_t>(json.number)};
  for (const std::uint64_t word : head) hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15, 29);
  hash = hash_text(json.text, hash_text(json.key, hash));
  for (const Json& item : json.items) hash = hash_of(item, hash);
  return hash;
}

}  // namespace segue
