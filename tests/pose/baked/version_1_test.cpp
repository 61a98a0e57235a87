// Files that release 0.1.0 baked, and what their sources played then. Every later release must pass
// these tests with the files as they are: never bake them again.
//
//   segue bake examples/visitor/visitor.graph.json -o visitor_1.segue
//   segue bake probe/probe.graph.json -o probe_1.segue --asset raise.gltf --root-motion Turn

#include <numbers>

#include <gmock/gmock.h>

#include <segue/graph/character.hpp>
#include <segue/pose/pose.hpp>

#include "stored_files.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

struct Stage {
  Actor actor;
  Character character{actor.graph, 7};

  explicit Stage(std::string_view file) : actor{load_bytes(file).value()} {}

  void play(std::string_view state, double seconds) {
    ASSERT_TRUE(character.teleport(state) && character.update(seconds));
  }

  void expect_joint(std::string_view name, const glm::vec3& place) const {
    std::vector<glm::mat4> matrices(actor.rig.joint_count());
    ASSERT_EQ(evaluate_pose(actor.rig, character.mix(), matrices), PoseStatus::ok);
    const glm::vec3 actual = matrices[actor.rig.find_joint(name).value()][3];
    EXPECT_LT(glm::distance(actual, place), 1e-5F) << name;
  }

  [[nodiscard]] std::vector<float> morphs() const {
    std::vector<float> weights(actor.rig.morphs().size());
    EXPECT_EQ(evaluate_morphs(actor.rig, character.mix(), weights), PoseStatus::ok);
    return weights;
  }

  [[nodiscard]] std::vector<std::pair<std::string, double>> heard() const {
    std::vector<std::pair<std::string, double>> points;
    for (const Event& event : character.events()) {
      if (event.kind == Event::Kind::point) points.emplace_back(event.name, to_seconds(event.time));
    }
    return points;
  }
};

TEST(Version1Bake, VisitorSitsDown) {
  Stage stage{stored_file("visitor_1.segue")};
  EXPECT_NEAR(stage.character.request("bench/rest").eta, 1.8, 1e-9);
  stage.character.update(0.95);
  EXPECT_THAT(stage.heard(), ElementsAre(std::pair{"footL", 0}, std::pair{"footR", 0.5}));
  stage.expect_joint("neck", {-0.0000335F, 1.2421205F, 0.066042F});
  stage.expect_joint("hand_l", {0.2135064F, 0.7671431F, 0.0343963F});
  EXPECT_THAT(stage.morphs(), ElementsAre(FloatNear(0.2726415F, 1e-5F), 0));
  stage.character.update(2.05);
  stage.expect_joint("neck", {0.0005342F, 1.0196592F, -0.3374009F});
  stage.expect_joint("hand_l", {0.1764598F, 0.6184526F, -0.1525742F});
}

TEST(Version1Bake, VisitorsSkinIsBoundAtRest) {
  const Rig rig = Stage{stored_file("visitor_1.segue")}.actor.rig;
  ASSERT_FALSE(rig.skins().empty());
  std::vector<glm::mat4> matrices(rig.skins()[0].joints.size());
  ASSERT_GT(matrices.size(), 16U);
  ASSERT_EQ(evaluate_skinning(rig, {}, 0, matrices), PoseStatus::ok);
  const glm::vec4 point{1, 2, 3, 1};
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    const RawJoint& joint = rig.joints()[rig.skins()[0].joints[i]];
    if (joint.rest.scale == glm::vec3{0}) continue;  // A prop that is put away.
    EXPECT_LT(glm::distance(matrices[i] * point, point), 1e-5F) << joint.name;
  }
}

TEST(Version1Bake, ProbeLaysLayersAndMovesItsRoot) {
  Stage stage{stored_file("probe_1.segue")};
  stage.play("over:reach", 0.5);
  stage.expect_joint("hand", {7, 0, 0});
  EXPECT_THAT(stage.morphs(), ElementsAre(1));
  stage.play("over:off", 0);
  stage.play("slide", 0.25);
  stage.expect_joint("arm", {3.5F, 0, 0});
  stage.play("walk", 2.5);
  stage.expect_joint("root", {0, 0, 0});
  EXPECT_NEAR(stage.character.root_delta().translation.z, 5, 1e-5);
  stage.play("turn", 1);
  stage.expect_joint("hand", {2, 0, 0});
  EXPECT_NEAR(stage.character.root_delta().yaw, std::numbers::pi / 2, 1e-5);
}

TEST(Version1Bake, ProbeHasFramesEventsAndClipsForMotions) {
  Stage stage{stored_file("probe_1.segue")};
  const Graph& graph = stage.actor.graph;
  const FrameTrack& track = graph.clip(graph.find_clip("blink").value()).frames;
  EXPECT_EQ(track.format, "Aseprite");
  EXPECT_EQ(frame_at(track, 0.19F), 1);
  EXPECT_EQ(frame_at(track, 0.2F), 2);
  stage.play("hop", 1);
  EXPECT_THAT(stage.heard(), ElementsAre(std::pair{"push", 0.25}, std::pair{"land", 1}));

  ASSERT_TRUE(stage.character.add_motion({.clip = graph.find_clip("Lift").value(), .fade = 0}));
  stage.character.update(0.5);
  stage.expect_joint("arm", {1, 1, 0});
  ASSERT_TRUE(stage.character.add_motion(
      {.clip = graph.find_clip("Turn").value(), .loop = true, .fade = 0, .root_motion = true}));
  stage.character.update(1);
  EXPECT_NEAR(stage.character.root_delta().translation.z, 1, 1e-5);
}

TEST(Version1Bake, LoadsFromMemoryAtAnyAlignment) {
  for (std::size_t offset = 1; offset < 8; ++offset) {
    const std::string shifted = std::string(offset, ' ') + stored_file("probe_1.segue");
    Stage stage{std::string_view{shifted}.substr(offset)};
    stage.play("slide", 0.25);
    stage.expect_joint("arm", {3.5F, 0, 0});
  }
}

}  // namespace
}  // namespace segue::test
