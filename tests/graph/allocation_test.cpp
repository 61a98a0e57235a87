#include <gtest/gtest.h>

#include "allocations.hpp"
#include "graph/features.hpp"

namespace segue::test {
namespace {

TEST(LogicAllocation, NoFeatureAllocatesOnceItsListsHaveReachedTheirPeak) {
  for (const Feature& feature : features()) {
    Character character{feature.load()};
    Snapshot snapshot;
    const auto count = [&] {
      const std::size_t before = allocations();
      for (std::size_t frame = 0; frame < 4800; ++frame) {
        play_frame(character, frame, true);
        character.save(snapshot);
        if (frame % 50 == 0) character.restore(snapshot);
      }
      return allocations() - before;
    };
    EXPECT_GT(count(), 0U) << "the snapshot's own memory is counted";
    EXPECT_EQ(count(), 0U) << feature.name;
  }
}

TEST(LogicAllocation, NotEvenTheFirstRequestAllocates) {
  for (const Feature& feature : features()) {
    Character character{feature.load()};
    const std::size_t before = allocations();
    const Plan plan = character.request("b");
    EXPECT_EQ(allocations() - before, 0U) << feature.name;
    EXPECT_EQ(plan.status, Status::planned);
  }
}

TEST(LogicAllocation, AMemoryResourceSuppliesAllOfACharacter) {
  const Graph graph = features().back().load();
  std::array<std::byte, 16'384> room{};
  std::pmr::monotonic_buffer_resource memory{room.data(), room.size(),
                                             std::pmr::null_memory_resource()};
  const std::size_t before = allocations();
  Character character{graph, 0, nullptr, &memory};
  for (std::size_t frame = 0; frame < 600; ++frame) play_frame(character, frame, true);
  EXPECT_EQ(allocations() - before, 0U);
}

}  // namespace
}  // namespace segue::test
