#include <gtest/gtest.h>

#include "allocations.hpp"
#include "pose/crowd_scene.hpp"
#include "pose/rigs.hpp"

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
    const std::size_t before = allocations();
    const std::array statuses{
        evaluate_poses(rig, mixes, matrices),      evaluate_skinnings(rig, mixes, 0, matrices),
        evaluate_local_pose(rig, mixes[0], local), evaluate_morphs(rig, mixes[0], weights),
        blend_frame(rig, "clip1", 10, 50, local),  local_to_model(rig, local, matrices)};
    count = allocations() - before;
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

TEST(Allocation, ACrowdNeedsNoneOnceItHasPlayedEveryState) {
  Crowd crowd =
      CrowdScene{}.crowd(40, [](std::size_t count, const RangeJob& job) { job(0, count); });
  EXPECT_TRUE(crowd.set_detail(crowd.at(20), {.every = 3, .joints = 5}));
  std::vector<glm::mat4> matrices(40 * CrowdScene::joints);
  for (int frame = 0; frame < 100; ++frame) crowd.update(0.1, {matrices}).value();
  const std::size_t before = allocations();
  for (int frame = 0; frame < 60; ++frame) crowd.update(1.0 / 60, {matrices}).value();
  EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace segue::test
