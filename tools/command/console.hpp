#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <segue/segue.hpp>

#include "subcommand.hpp"

namespace segue::command {

/// Writes a line to standard output.
void say(std::string_view line);

/// Writes diagnostics to standard error, after all that was said before. It returns `Exit::failed`
/// for the caller that gives up.
Exit complain(const Diagnostics& problems);

/// Complains of the command line itself, and returns `Exit::wrong_usage`.
Exit refuse_usage(std::string message);

/// Complains if a report would replace a file of another kind. In `--junit *.scenario`, the first
/// scenario passes for the report's name.
[[nodiscard]] bool refuses_to_replace(const std::filesystem::path& report, std::string_view ending);

/// Replaces the line of progress on standard error, if that is a terminal.
void show_progress(std::string_view line);

/// `1 state`, `2 states`.
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// Loads a graph, and writes its errors or warnings to standard error.
[[nodiscard]] std::optional<Actor> load_or_complain(const std::filesystem::path& file,
                                                    const Registry& registry);

}  // namespace segue::command
