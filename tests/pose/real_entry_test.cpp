#include <gtest/gtest.h>

#include <segue/segue.hpp>

#include "pose/gltf_files.hpp"
#include "pose/plain_pose.hpp"

namespace segue::test {
namespace {

constexpr const char* library = "AnimationLibrary_Godot_Standard.gltf";
constexpr const char* graph_text = R"({
  "assets": ["AnimationLibrary_Godot_Standard.gltf"],
  "defaults": {"duration": 0.4},
  "states": [
    {"name": "jog", "clip": "Jog_Fwd_Loop", "loop": true, "transitions": [{"to": "walk"}]},
    {"name": "walk", "clip": "Walk_Loop", "loop": true, "inertial": true, "transitions": [{"to": "crouch"}]},
    {"name": "crouch", "clip": "Crouch_Fwd_Loop", "loop": true, "inertial": true}
  ]})";

class RealEntry : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(gltf_path(library))) GTEST_SKIP() << "the file is not installed";
    const auto read = [](const std::filesystem::path& path, std::size_t limit) {
      return path.extension() == ".json" ? std::string{graph_text} : read_file(path, limit);
    };
    actor = load(gltf_path("mover.json"), standard_registry(), {read}).value();
    character.emplace(actor->graph);
  }

  std::vector<glm::mat4> pose_after(double seconds) {
    character->update(seconds);
    std::vector<glm::mat4> matrices(actor->rig.joint_count());
    EXPECT_EQ(evaluate_pose(actor->rig, character->mix(), matrices), PoseStatus::ok);
    return matrices;
  }

  void expect_smooth_entry(std::string_view state, double wait) {
    constexpr float step = 0.0005F;
    const auto earlier = pose_after(wait);
    const auto before = pose_after(step);
    character->request(state);
    const auto after = pose_after(0);
    ASSERT_EQ(character->mix().plays.size(), 1U);
    ASSERT_FALSE(character->mix().layers[0].cuts.empty());
    const auto later = pose_after(step);
    EXPECT_LT(worst_distance(before, after), 1e-4);

    const float fastest = worst_distance(earlier, before) / step;
    EXPECT_GT(fastest, 1);
    for (std::size_t joint = 0; joint < later.size(); ++joint) {
      const glm::vec4 arriving = (before[joint][3] - earlier[joint][3]) / step;
      const glm::vec4 leaving = (later[joint][3] - after[joint][3]) / step;
      EXPECT_LT(glm::distance(arriving, leaving), 0.03F * fastest)
          << actor->rig.joints()[joint].name;
    }
  }

  std::optional<Actor> actor;
  std::optional<Character> character;
};

TEST_F(RealEntry, KeepsEachJointsPlaceAndVelocityEvenWhenItCutsIntoAnother) {
  expect_smooth_entry("walk", 0.31);
  expect_smooth_entry("crouch", 0.14);
}

}  // namespace
}  // namespace segue::test
