#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace segue::fuzz {

using Seeds = std::vector<std::string>;

/// How inputs are best mutated.
enum class Form { bytes, text };

struct Target {
  std::string_view name;
  Form form;
  /// Tells whether segue accepted the input. Throws if segue breaks a promise.
  bool (*run)(std::string_view input);
  /// Sound inputs, all of which are accepted.
  Seeds (*seeds)();
};

[[nodiscard]] std::vector<Target> asset_targets();
[[nodiscard]] std::vector<Target> graph_targets();

/// All of those.
[[nodiscard]] std::vector<Target> targets();

}  // namespace segue::fuzz
