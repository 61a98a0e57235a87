#include "assimp/isolation.hpp"

#include <cstdlib>

#include <sys/mman.h>

#include "checks.hpp"

namespace segue::test {
namespace {

using testing::HasSubstr;

Result<RawAsset> isolated(const std::function<Result<RawAsset>()>& read) {
  return assimp::read_isolated("a.bvh", {.processor_seconds = 1, .bytes = 256 << 20}, read);
}

TEST(Isolation, ACrashIsADiagnostic) {
  EXPECT_THAT(problems(isolated([]() -> Result<RawAsset> { std::abort(); })),
              HasSubstr("a.bvh: error[invalid-asset]: the file is damaged"));
}

TEST(Isolation, AHangIsADiagnostic) {
  const auto spin = []() -> Result<RawAsset> {
    for (volatile bool forever = true; forever;) continue;
    return {};
  };
  EXPECT_THAT(problems(isolated(spin)), HasSubstr("error[limit]: reading the file took more than"));
}

TEST(Isolation, MemoryIsCapped) {
  const auto can_map = [](std::size_t bytes) {
    return isolated([&]() -> Result<RawAsset> {
             void* memory = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
             if (memory == MAP_FAILED) return failure("a.bvh", "limit", "no memory");
             return {};
           })
        .has_value();
  };
  EXPECT_TRUE(can_map(64 << 20));
  EXPECT_FALSE(can_map(512 << 20));
}

}  // namespace
}  // namespace segue::test
