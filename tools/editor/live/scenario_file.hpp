#pragma once

#include <filesystem>
#include <string>

#include "live/workspace.hpp"

namespace segue::editor {

/// Writes `NAME.scenario` beside the graph, if there is no such file and the commands pass.
[[nodiscard]] Result<std::filesystem::path> write_scenario(const Workspace& workspace,
                                                           const std::string& name,
                                                           const std::string& commands);

}  // namespace segue::editor
