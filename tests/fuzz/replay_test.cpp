// The fuzz targets on their seeds, and on the inputs that once showed a fault.

#include <algorithm>

#include <gtest/gtest.h>

#include "folders.hpp"
#include "fuzz/seeds.hpp"

namespace segue::fuzz {

static std::ostream& operator<<(std::ostream& out, const Target& target) {
  return out << target.name;
}

namespace {

class Fuzz : public testing::TestWithParam<Target> {};

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::ValuesIn(targets()), [](const auto& target) {
  std::string name{target.param.name};
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST_P(Fuzz, AcceptsItsSeedsAndSurvivesItsFindings) {
  const Target& target = GetParam();
  const Seeds seeds = target.seeds();
  EXPECT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) EXPECT_TRUE(target.run(seed)) << seed;
  for (const auto& file : files_in(test::source_folder() / "tests/fuzz/findings")) {
    if (file.parent_path().filename() != target.name) continue;
    EXPECT_NO_THROW(target.run(bytes_of(file))) << file;
  }
}

}  // namespace
}  // namespace segue::fuzz
