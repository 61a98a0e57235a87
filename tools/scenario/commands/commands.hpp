#pragma once

#include <span>
#include <string_view>

#include <segue/scenario/stage.hpp>

namespace segue::scenario {

struct StandardCommand {
  std::string_view name;
  Action (*read)(Words&);
};

[[nodiscard]] std::span<const StandardCommand> input_commands();
[[nodiscard]] std::span<const StandardCommand> motion_commands();
[[nodiscard]] std::span<const StandardCommand> time_commands();
[[nodiscard]] std::span<const StandardCommand> expect_commands();
[[nodiscard]] std::span<const StandardCommand> print_commands();

/// Reads a whole line that is a `MOTION_` message.
[[nodiscard]] Action read_message(Words& words);

/// Reads a line that is not empty. The action is of no use if `words` has a problem.
Action read_command(Words& words, const Harness& harness);

/// `; did you mean "x"?` for an event that no clip has and that has not fired, or else nothing.
[[nodiscard]] std::string suggest_event(const Stage& stage, std::string_view name);

}  // namespace segue::scenario
