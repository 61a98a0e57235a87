#include "live/scenario_file.hpp"

#include <fmt/core.h>

#include <segue/files/write_file.hpp>
#include <segue/scenario/scenario.hpp>

namespace segue::editor {
namespace {

bool is_plain_name(const std::string& name) {
  return !name.empty() && !name.starts_with('.') && printable(name) == name &&
         name.find_first_of("/\\:") == std::string::npos;
}

Result<void> check_that_it_passes(const std::filesystem::path& path, const std::string& text,
                                  const Registry& registry) {
  const scenario::Harness harness{registry};
  return scenario::parse_scenario(text, path, harness).and_then([&](const auto& script) {
    const scenario::RunResult result = scenario::run(script, harness);
    if (result.passed()) return Result<void>{};
    return Result<void>{failure(
        {}, "not-repeatable",
        fmt::format("this does not play the same in the graph as it is now ({}); restart, and "
                    "play it again",
                    result.problems.front().message))};
  });
}

}  // namespace

Result<std::filesystem::path> write_scenario(const Workspace& workspace, const std::string& name,
                                             const std::string& commands) {
  if (!is_plain_name(name)) {
    return failure({}, "bad-name", "a scenario's name is a plain file name, without a folder");
  }
  std::filesystem::path path = workspace.root().parent_path() / name;
  if (path.extension() != ".scenario") path += ".scenario";
  const std::string graph = scenario::spell(workspace.root().filename().string());
  const std::string text = fmt::format("graph {}\n{}", graph, commands);
  return check_that_it_passes(path, text, workspace.registry())
      .and_then([&] { return write_file(path, text, IfExists::refuse); })
      .map([&] { return path; });
}

}  // namespace segue::editor
