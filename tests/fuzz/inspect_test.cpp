// Damaged files through the `segue` program itself, and so through Assimp, which the fuzzer cannot
// follow. SEGUE_SEEDS tries more of them.

#include <cstdlib>
#include <fstream>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include "folders.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/seeds.hpp"

namespace segue::fuzz {
namespace {

std::string damaged(std::string bytes, const Mutator& mutator, std::minstd_rand& random) {
  const bool is_text = bytes.find('\0') == std::string::npos;
  for (auto faults = 1 + random() % 3; faults > 0 && !bytes.empty(); --faults) {
    const auto roll = random() % 8;
    if (roll == 0) {
      bytes.resize(random() % bytes.size());
    } else if (roll > 2 && is_text) {
      mutator.mutate(bytes, random);
    } else {
      const std::size_t at = random() % bytes.size();
      bytes[at] = static_cast<char>(random());
    }
  }
  return bytes;
}

/// Each file must be listed, or refused with a diagnostic that names it.
void expect_inspect_survives(const char* name, const Seeds& seeds) {
  const std::filesystem::path file = test::build_folder() / "tests/fuzz" / name;
  const std::string command =
      fmt::format("exec '{0}' inspect '{1}' >/dev/null 2>'{1}.err'",
                  (test::build_folder() / "bin/segue").string(), file.string());
  const char* wanted = std::getenv("SEGUE_SEEDS");
  const Mutator mutator{seeds};
  int refused = 0;
  const int rounds = wanted == nullptr ? 15 : std::atoi(wanted);
  for (int round = 0; round < rounds; ++round) {
    SCOPED_TRACE(fmt::format("round {}, which is left in {}", round, file.string()));
    std::minstd_rand random{std::mt19937{static_cast<unsigned>(round)}()};
    std::ofstream{file} << damaged(seeds[round % seeds.size()], mutator, random);
    const int status = std::system(command.c_str());
    ASSERT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) <= 1) << status;
    if (WEXITSTATUS(status) == 0) continue;
    ++refused;
    ASSERT_THAT(bytes_of(file.string() + ".err"),
                testing::ContainsRegex(fmt::format("{}[0-9:]* error\\[", name)));
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, rounds);
}

TEST(Inspect, SurvivesDamagedBvh) { expect_inspect_survives("a.bvh", written_seeds("bvh")); }

TEST(Inspect, SurvivesDamagedCollada) {
  expect_inspect_survives("a.dae", written_seeds("collada"));
}

TEST(Inspect, SurvivesDamagedFbx) {
  expect_inspect_survives("text.fbx", text_fbx_seeds());
  expect_inspect_survives("binary.fbx", binary_fbx_seeds());
}

}  // namespace
}  // namespace segue::fuzz
