#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <segue/graph/json.hpp>

namespace segue {

/// How much some graph files hold of the things that have limits. It is taken from the JSON alone,
/// so that a file that is too large is refused before anything is made of it.
struct Tally {
  std::size_t states = 0;
  std::size_t transitions = 0;
  std::size_t values = 0;
  std::size_t bytes = 0;

  [[nodiscard]] static Tally of(const Json& file, std::size_t bytes);
  Tally& operator+=(const Tally& more);

  /// Says which limit it is past, if any.
  [[nodiscard]] std::optional<std::string> excess() const;
};

/// Of what a value says, however it is laid out, commented or encoded, continued from `hash`.
[[nodiscard]] std::uint64_t hash_of(const Json& json, std::uint64_t hash);

}  // namespace segue
