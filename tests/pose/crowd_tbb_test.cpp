#include <gtest/gtest.h>

#include <segue/plugins/tbb.hpp>

#include "pose/crowd_scene.hpp"

namespace segue::test {
namespace {

TEST(Tbb, RunsACrowdAsOneThreadDoes) {
  const CrowdScene scene;
  const auto poses = [&](const ParallelFor& parallel_for) {
    Crowd crowd = scene.crowd(150, parallel_for);
    std::vector matrices(150 * CrowdScene::joints, glm::mat4{0});
    for (int frame = 0; frame < 5; ++frame) crowd.update(0.2, {matrices}).value();
    return matrices;
  };
  const std::vector<glm::mat4> alone = poses({});
  for (const int threads : {0, 1, 2}) EXPECT_TRUE(poses(tbb_parallel_for(threads)) == alone);
}

}  // namespace
}  // namespace segue::test
