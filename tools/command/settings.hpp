#pragma once

#include <string>
#include <utility>
#include <vector>

#include <segue/scenario/words.hpp>

#include "subcommand.hpp"

namespace segue::command {

using Settings = std::vector<std::pair<VariableId, scenario::Literal>>;

/// `--set NAME=VALUE`, which may be repeated.
[[nodiscard]] inline Option set_option(std::vector<std::string>& texts) {
  return {"--set", &texts, "Give a variable a value first, as NAME=VALUE"};
}

[[nodiscard]] Result<Settings> read_settings(const std::vector<std::string>& texts,
                                             const Actor& actor);

}  // namespace segue::command
