#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "pose/rigs.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto step = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(step, (size / step + 1) * step);
}
void* operator new(std::size_t size) { return operator new(size, std::align_val_t{16}); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

namespace segue::test {
namespace {

/// How often a frame of every kind of call allocates, the first time and the second.
std::array<std::size_t, 2> allocations_by_frame(int joints, std::size_t characters) {
  std::mt19937 random{1};
  const Rig rig = Subject{random_asset(random, joints)}.rig;
  const std::array plays{play(1, 0.2F, 0.5F), play(2, 0.7F, 0.5F)};
  const CutPlay side{play(3, 0.4F), 1};
  const Cut cut{{&side, 1}, {&side, 1}, 0.5F, 0.1F};
  const LayerStyle style{.mode = LayerMode::add, .mask = std::vector(joints, 0.5F)};
  const std::array layers{Layer{plays}, Layer{plays, {&cut, 1}, &style}};
  const std::vector mixes(characters, Mix{layers});
  std::vector<glm::mat4> matrices(joints * characters);
  std::vector<Transform> local(joints);
  std::vector<float> weights(joints);
  std::array<std::size_t, 2> counts{};
  for (std::size_t& count : counts) {
    allocations = 0;
    const std::array statuses{
        evaluate_poses(rig, mixes, matrices),      evaluate_skinnings(rig, mixes, 0, matrices),
        evaluate_local_pose(rig, mixes[0], local), evaluate_morphs(rig, mixes[0], weights),
        blend_frame(rig, "clip1", 10, 50, local),  local_to_model(rig, local, matrices)};
    count = allocations;
    EXPECT_EQ(statuses, decltype(statuses){});
  }
  return counts;
}

TEST(Allocation, OneCharacterNeedsNone) { EXPECT_EQ(allocations_by_frame(176, 1)[0], 0U); }

TEST(Allocation, AGroupOfLargeRigsNeedsSomeOnlyAtFirst) {
  const auto counts = allocations_by_frame(177, pose_group_size);
  EXPECT_GT(counts[0], 0U);
  EXPECT_EQ(counts[1], 0U);
}

}  // namespace
}  // namespace segue::test
