#pragma once

#include <filesystem>

#include <segue/scenario/scenario.hpp>

namespace segue::command {

/// Runs a scenario, and writes the page that replays the run. Fails in a build without the editor.
[[nodiscard]] Result<scenario::RunResult> run_with_replay(const scenario::Scenario& script,
                                                          const scenario::Harness& harness,
                                                          scenario::RunOptions options,
                                                          const std::filesystem::path& page);

}  // namespace segue::command
