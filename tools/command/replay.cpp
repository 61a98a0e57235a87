#include "replay.hpp"

#include <fmt/core.h>

#include <segue/editor/replay.hpp>
#include <segue/files/write_file.hpp>

#include "console.hpp"

namespace segue::command {

Result<scenario::RunResult> run_with_replay(const scenario::Scenario& script,
                                            const scenario::Harness& harness,
                                            scenario::RunOptions options,
                                            const std::filesystem::path& page) {
  const auto replay = editor::make_replay(
      fmt::format("{} at {} fps", script.file.filename().string(), options.fps));
  options.observers.push_back(replay.get());
  scenario::RunResult result = scenario::run(script, harness, options);
  return write_file(page, replay->html(), IfExists::replace).map([&] { return std::move(result); });
}

}  // namespace segue::command
