#pragma once

#include <string>
#include <vector>

#include <segue/check/settings.hpp>

#include "subcommand.hpp"

namespace segue::command {

/// `--set NAME=VALUE`, which may be repeated.
[[nodiscard]] inline Option set_option(std::vector<std::string>& texts) {
  return {"--set", &texts, "Give a variable a value first, as NAME=VALUE"};
}

[[nodiscard]] Result<check::Settings> read_settings(const std::vector<std::string>& texts,
                                                    const Actor& actor);

/// A new character that has been given the settings, and stands in `state`.
[[nodiscard]] Result<Character> place_character(const Actor& actor,
                                                const std::vector<std::string>& texts,
                                                const std::string& state,
                                                std::optional<double> phase);

}  // namespace segue::command
