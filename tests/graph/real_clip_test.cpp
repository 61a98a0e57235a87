// The graph and the pose path together, on clips that animators made.

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <glm/gtc/quaternion.hpp>

#include <segue/segue.hpp>

#include "folders.hpp"

namespace segue::test {
namespace {

constexpr const char* library = "AnimationLibrary_Godot_Standard.gltf";

class RealClips : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(assets_folder())) GTEST_SKIP() << "no assets folder";
  }

  static Actor actor_of(const char* asset, const std::string& fields) {
    const auto read = [&](const std::filesystem::path& path,
                          std::size_t limit) -> Result<std::string> {
      if (path.extension() != ".json") return read_file(path, limit);
      return fmt::format(R"({{"assets": ["{}"], {}}})", asset, fields);
    };
    Result<Actor> actor = load(assets_folder() / "gltf/test.json", standard_registry(), {read});
    if (!actor) throw std::runtime_error{to_string(actor.error())};
    return *actor;
  }

  static std::vector<glm::vec3> joints(const Actor& actor, const Character& character) {
    std::vector<glm::mat4> matrices(actor.rig.joint_count());
    EXPECT_EQ(evaluate_pose(actor.rig, character.mix(), matrices), PoseStatus::ok);
    std::vector<glm::vec3> places;
    places.reserve(matrices.size());
    for (const glm::mat4& matrix : matrices) places.emplace_back(matrix[3]);
    return places;
  }

  /// The most that any joint's place and velocity change at the instant of a request.
  static std::pair<float, float> jump(const Actor& actor, Character& character,
                                      const char* target) {
    constexpr float step = 0.0005F;
    const auto earlier = joints(actor, character);
    character.update(step);
    const auto before = joints(actor, character);
    character.request(target);
    character.update(0);
    EXPECT_TRUE(character.is_in(*actor.graph.find_state(target)));
    const auto after = joints(actor, character);
    character.update(step);
    const auto later = joints(actor, character);
    std::pair<float, float> worst;
    for (std::size_t i = 0; i < before.size(); ++i) {
      worst.first = std::max(worst.first, glm::distance(before[i], after[i]));
      worst.second =
          std::max(worst.second, glm::distance(before[i] - earlier[i], later[i] - after[i]) / step);
    }
    return worst;
  }
};

TEST_F(RealClips, AnInertialEntryHasNoJumpEvenIntoAnother) {
  const auto gaits = [](bool inertial) {
    return actor_of(library, fmt::format(R"("defaults": {{"duration": 0.4}}, "states": [
      {{"name": "run", "clip": "Sprint_Loop", "loop": true, "transitions": [{{"to": "stop"}}]}},
      {{"name": "stop", "clip": "Idle_Loop", "loop": true, "inertial": {0}, "transitions": [{{"to": "walk"}}]}},
      {{"name": "walk", "clip": "Walk_Loop", "loop": true, "inertial": {0}, "transitions": [{{"to": "run", "curve": "smooth"}}]}}])",
                                         inertial));
  };
  const Actor actor = gaits(true);
  Character character{actor.graph};
  for (const char* target : {"stop", "walk", "run", "stop"}) {
    character.update(0.11);
    const auto [place, velocity] = jump(actor, character, target);
    EXPECT_LT(place, 1e-3) << target;
    EXPECT_LT(velocity, 0.15) << target;
  }

  const Actor crossfading = gaits(false);
  Character control{crossfading.graph};
  control.update(0.11);
  EXPECT_GT(jump(crossfading, control, "stop").second, 1);
}

TEST_F(RealClips, MarkerSyncKeepsThePlantedFoot) {
  // Each foot's marker is where it is farthest ahead, about to be planted.
  const auto phase_ahead = [](const char* clip, const char* foot) {
    const Actor actor =
        actor_of(library, fmt::format(R"("states": [{{"name": "s", "clip": "{}"}}])", clip));
    Character character{actor.graph};
    std::pair<float, double> best{-1e9F, 0};
    for (int i = 0; i < 100; ++i) {
      character.teleport("s", i / 100.0);
      best = std::max(best, {joints(actor, character)[*actor.rig.find_joint(foot)].z, i / 100.0});
    }
    return best.second;
  };
  const auto events = [&](const char* clip) {
    return fmt::format(
        R"("{}": {{"events": [{{"name": "l", "at": {}}}, {{"name": "r", "at": {}}}]}})", clip,
        phase_ahead(clip, "DEF-foot.L"), phase_ahead(clip, "DEF-foot.R"));
  };
  const std::string clips = events("Walk_Loop") + ", " + events("Jog_Fwd_Loop");
  const std::array strikes{phase_ahead("Jog_Fwd_Loop", "DEF-foot.L"),
                           phase_ahead("Jog_Fwd_Loop", "DEF-foot.R")};

  // How often, of 20 entries, the foot that was pushing back along the ground still is.
  const auto kept = [&](const char* sync) {
    const Actor actor = actor_of(library, fmt::format(R"("clips": {{{}}}, "states": [
      {{"name": "jog", "clip": "Jog_Fwd_Loop", "loop": true, "transitions": [{{"to": "walk", "duration": 0}}]}},
      {{"name": "walk", "clip": "Walk_Loop", "loop": true {}}}])",
                                                      clips, sync));
    Character character{actor.graph};
    const auto left_is_planted = [&] {
      const auto before = joints(actor, character);
      character.update(0.001);
      const std::size_t left = *actor.rig.find_joint("DEF-foot.L");
      const std::size_t right = *actor.rig.find_joint("DEF-foot.R");
      const auto after = joints(actor, character);
      return after[left].z - before[left].z < after[right].z - before[right].z;
    };
    int same = 0;
    for (int i = 0; i < 20; ++i) {
      character.teleport("jog", std::fmod(strikes.at(i / 10) + 0.1 + (i % 10) * 0.02, 1.0));
      const bool before = left_is_planted();
      character.request("walk");
      character.update(0);
      same += left_is_planted() == before ? 1 : 0;
    }
    return same;
  };
  EXPECT_EQ(kept(R"(, "sync": "markers")"), 20);
  EXPECT_EQ(kept(R"(, "startPhase": 0.25)"), 10);
}

TEST_F(RealClips, ThePinnedPosePlusItsTravelIsTheClip) {
  for (const auto& [asset, clip] :
       {std::pair{library, "Roll_RM"}, {"mannequiny.glb", "dash_root.001"}}) {
    for (const char* yaw : {"false", "true"}) {
      const Actor actor = actor_of(asset, fmt::format(R"("states": [
        {{"name": "pinned", "clip": "{0}", "rootMotion": true, "rootYaw": {1}}}, {{"name": "free", "clip": "{0}"}}])",
                                                      clip, yaw));
      Character pinned{actor.graph};
      Character free{actor.graph};
      free.teleport("free");
      const glm::vec3 start = joints(actor, free).back() - joints(actor, pinned).back();
      for (int step = 0; step < 14; ++step) {
        pinned.update(1.0 / 7);
        free.update(1.0 / 7);
        const Travel travel = pinned.root_total();
        const glm::quat heading =
            glm::angleAxis(static_cast<float>(travel.yaw), glm::vec3{0, 1, 0});
        const glm::vec3 place =
            start + glm::vec3{travel.translation} + heading * joints(actor, pinned).back();
        ASSERT_LT(glm::distance(place, joints(actor, free).back()), 3e-3) << clip << yaw << step;
      }
      EXPECT_GT(glm::length(pinned.root_total().translation), 0.05) << clip;
    }
  }
}

TEST(Visitor, HasAStateBlockOfAtMostTwoKibibytes) {
  EXPECT_LE(
      load(source_folder() / "examples/visitor/visitor.graph.json").value().graph.block_bytes(),
      2048U);
}

}  // namespace
}  // namespace segue::test
