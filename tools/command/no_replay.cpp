#include "replay.hpp"

namespace segue::command {

Result<scenario::RunResult> run_with_replay(const scenario::Scenario& /*script*/,
                                            const scenario::Harness& /*harness*/,
                                            scenario::RunOptions /*options*/,
                                            const std::filesystem::path& page) {
  return failure(page.string(), "not-built", "replays need a build with SEGUE_EDITOR on");
}

}  // namespace segue::command
