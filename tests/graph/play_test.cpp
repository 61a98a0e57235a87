#include <numbers>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "graph/graphs.hpp"

namespace segue::test {
namespace {

using enum Event::Kind;

TEST(Blend, FollowsItsCurve) {
  for (const auto& [curve, weight] : {std::pair{"linear", 0.25},
                                      {"smooth", 0.15625},
                                      {"ease-in", 0.0625},
                                      {"ease-out", 0.4375}}) {
    Player player{fmt::format(R"("states": [{{"name": "a", "clip": "A", "loop": true,
      "transitions": [{{"to": "b", "duration": 1, "curve": "{}", "auto": true}}]}}, {{"name": "b", "clip": "B"}}])",
                              curve)};
    player.wait(0.25);
    EXPECT_FLOAT_EQ(player.weight("B"), weight) << curve;
  }
}

TEST(Blend, PastEightActivationsOnlyTheLightestAndItsNeighbourChange) {
  Player player{
      R"("defaults": {"duration": 5, "window": "any"}, "states": [{"name": "a", "clip": "A"}, {"name": "b", "clip": "B"}],
                   "transitions": [{"from": "*", "to": "a"}, {"from": "*", "to": "b"}])"};
  for (int i = 0; i < 7; ++i) {
    player.request(i % 2 == 0 ? "b" : "a");
    player.wait(i == 3 ? 0.001 : 0.1);
  }
  std::vector<Activation> before = player.activations();
  ASSERT_EQ(before.size(), 8U);
  const auto lightest = std::ranges::min_element(before, {}, &Activation::weight);
  lightest[-1].weight += lightest->weight;
  before.erase(lightest);
  player.request("a");
  player.wait(0);
  for (std::size_t i = 0; i < 7; ++i) {
    EXPECT_NEAR(player.activations().at(i).weight, before[i].weight, 1e-6);
  }
}

TEST(Automatic, ACircleIsReportedOnceAndRestsUntilAnInputChanges) {
  Player player{R"("variables": {"n": 0}, "defaults": {"duration": 0}, "states": [
    {"name": "a", "controllers": [], "transitions": [{"to": "b", "auto": true, "when": "n < 2"}]},
    {"name": "b", "controllers": [], "transitions": [{"to": "a", "auto": true}]}])"};
  player.wait(1);
  player.set("n", 1);
  player.wait(1);
  EXPECT_EQ(player.heard({transition, report}),
            "b@0 a@0 instant-circle@0 b@1 a@1 instant-circle@1");
}

TEST(Automatic, ChanceDrawsInProportionAndBySeed) {
  const Graph graph = graph_of(R"("states": [{"name": "a", "controllers": [], "transitions": [
    {"to": "b", "auto": true, "chance": 3}, {"to": "c", "auto": true, "chance": 1}, {"to": "a", "auto": true, "chance": 0}]},
    {"name": "b", "clip": "B"}, {"name": "c", "clip": "C"}])");
  int b = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    Player player{graph, static_cast<std::uint64_t>(seed)};
    player.wait(0);
    const std::string first = player.state();
    player.reset();
    player.wait(0);
    ASSERT_EQ(player.state(), first);
    b += first == "b" ? 1 : 0;
  }
  EXPECT_NEAR(b, 750, 45);
}

TEST(Update, StopsAfterAMillionEventsAndGivesBackTheRest) {
  Character character{
      graph_of(R"("clips": {"A": {"duration": 0.001, "events": [{"name": "e", "at": 0.5}]}},
                                  "states": [{"name": "a", "clip": "A", "loop": true}])")};
  EXPECT_NEAR(character.update(5000).value(), 4000, 0.001);
  EXPECT_EQ(character.events().back().name, "limit");
}

TEST(OneShot, PlaysAClipOrStateAndGoesBackWithTheRequestKept) {
  Player player{
      R"("states": [{"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b", "window": [0.5, 0.5]}]},
                              {"name": "b", "clip": "B", "loop": true}])"};
  player.request("b");
  ASSERT_TRUE(player.play("Long"));
  EXPECT_DOUBLE_EQ(player.plan("b").eta, 2.5);
  player.wait(3);
  ASSERT_TRUE(player.play("a"));
  player.wait(2);
  EXPECT_EQ(player.heard({transition, request_ended}),
            "(play)@0 a@1.8 b@2.3 b:arrived@2.5 a@3 b@3.8");
}

constexpr const char* noisy_clips = R"("clips": {
  "Walk": {"duration": 1, "events": [{"name": "foot", "at": 0.5}, {"name": "dust", "at": 0.6}]},
  "Run": {"duration": 2, "events": [{"name": "foot", "at": 0.9}]},
  "Hit": {"duration": 1, "events": [{"name": "go", "at": 0}, {"name": "box", "at": 0.2, "until": 0.8}, {"name": "end", "at": 1}]}},)";

TEST(Events, OfAFadingStateAreLeavingUnlessCoveredOrCut) {
  const auto heard = [](const char* exit, const char* next) {
    Player player{noisy_clips +
                  fmt::format(R"("states": [{{"name": "a", "clip": "Walk", "loop": true,
      "transitions": [{{"to": "b", "duration": 1, "auto": true {}}}]}}, {{"name": "b", "clip": "Run" {}}}])",
                              exit, next)};
    player.wait(1);
    return player.heard();
  };
  EXPECT_EQ(heard("", ""), "~foot@0.5 ~dust@0.6");
  EXPECT_EQ(heard("", ", \"loop\": true"), "~dust@0.6");
  EXPECT_EQ(heard(", \"interrupt\": true", ""), "");
}

TEST(Events, ASpanEndsAtTheLatestWhenItsStateIsLeft) {
  Player player{
      noisy_clips +
      std::string{
          R"("states": [{"name": "a", "clip": "Hit", "loop": true, "transitions": [{"to": "b"}]},
                                                        {"name": "b", "controllers": []}])"}};
  player.wait(1.5, 0.1);
  player.request("b");
  player.wait(1);
  EXPECT_EQ(player.heard(), "go@0 box@0.2 /box@0.8 end@1 go@1 box@1.2 /box@1.5");
}

TEST(Events, InABlendOnlyTheHeaviestFiresAndInASequenceEachClipDoes) {
  Player blend{
      noisy_clips +
      std::string{R"("variables": {"v": 0.4}, "states": [{"name": "a", "loop": true, "blend":
    {"param": "v", "points": [{"play": "Walk", "at": 0}, {"play": "Hit", "at": 1}]}}])"}};
  blend.wait(0.55);
  blend.set("v", 0.6);
  blend.wait(0.5);
  EXPECT_EQ(blend.heard(), "foot@0.5 end@1 go@1");

  Player sequence{noisy_clips +
                  std::string{R"("states": [{"name": "a", "clips": ["Hit", "Hit"]}])"}};
  sequence.wait(3);
  EXPECT_EQ(sequence.heard({point}), "go@0 go@0.9 end@1 end@1.9");
}

TEST(Sync, TheStateLeftKeepsStepAcrossMarkers) {
  Player player{R"("clips": {
    "Walk": {"duration": 1, "events": [{"name": "l", "at": 0}, {"name": "r", "at": 0.5}]},
    "Limp": {"duration": 2, "events": [{"name": "l", "at": 0.1}, {"name": "r", "at": 0.3}]}}, "states": [
    {"name": "a", "clip": "Walk", "loop": true, "transitions": [{"to": "b", "duration": 5}]},
    {"name": "b", "clip": "Limp", "loop": true, "sync": "markers"}])"};
  player.wait(0.25);
  player.request("b");
  player.wait(1);
  EXPECT_NEAR(player.time("Limp"), 1.4, 1e-6);
  EXPECT_NEAR(player.time("Walk"), 0.75, 1e-6);
}

TEST(Sync, MirrorUndoesAHalfPlayedMove) {
  Player player{
      R"("states": [{"name": "a", "clip": "A", "transitions": [{"to": "b", "window": "any"}]},
                              {"name": "b", "clip": "Long", "sync": "mirror"}])"};
  player.wait(0.25);
  player.request("b");
  player.wait(0);
  EXPECT_FLOAT_EQ(player.time("Long"), 1.5);
}

TEST(Group, ItsControllersRunOnAcrossInnerTransitionsAndFadeWithIt) {
  Player player{R"("defaults": {"window": "any"}, "states": [
    {"name": "g", "controllers": ["Long"], "transitions": [{"to": "out"}], "states": [
      {"name": "a", "controllers": [], "transitions": [{"to": "b"}]}, {"name": "b", "controllers": []}]},
    {"name": "out", "clip": "A"}])"};
  player.request("g/b");
  player.wait(0.1);
  EXPECT_FLOAT_EQ(player.weight("Long"), 1);
  player.request("out");
  player.wait(0.05);
  EXPECT_FLOAT_EQ(player.weight("Long"), 0.75);
  EXPECT_FLOAT_EQ(player.time("Long"), 0.15);
  EXPECT_EQ(player.heard({entered, left}), "g@0 g/a@0 /g/a@0 g/b@0 /g/b@0.1 /g@0.1 out@0.1");
}

TEST(RootMotion, CountsEachPlayAtItsWeightAtEachInstant) {
  for (const double fps : {0.3, 7.0, 144.0}) {
    Player player{R"("assets": ["a.rig"], "states": [
      {"name": "a", "clip": "Ahead", "loop": true, "rootMotion": true, "transitions": [{"to": "b", "duration": 1, "window": [0.5, 1], "auto": true}]},
      {"name": "b", "clip": "Aside", "rootMotion": true}])"};
    player.wait(3, fps);
    EXPECT_LT(glm::distance(player.root_total().translation, {0.25, 0, 2}), 1e-5) << fps;
  }
}

TEST(RootMotion, WithYawGoesRoundACircle) {
  for (const double fps : {0.1, 60.0}) {
    Player player{
        R"("assets": ["a.rig"], "states": [{"name": "a", "clip": "Round", "loop": true, "rootMotion": true, "rootYaw": true}])"};
    player.wait(6, fps);
    EXPECT_LT(glm::distance(player.root_total().translation, {2, 0, 0}), 1e-4);
    EXPECT_NEAR(player.root_total().yaw, 3 * std::numbers::pi, 1e-4);
  }
}

TEST(Motion, LiesOnTopByPriorityFadesAndEndsByItself) {
  Player player{R"("states": [{"name": "a", "clip": "A", "loop": true}])"};
  const auto clip = [&](const char* name) { return player.graph().find_clip(name).value(); };
  const MotionId high =
      player.add_motion({.clip = clip("B"), .priority = 1, .morph_fade = 0.1}).value();
  player.add_motion({.clip = clip("C"), .loop = true}).value();
  player.wait(0.1);
  EXPECT_EQ(player.mix().layers[2].plays[0].clip, clip("B"));
  EXPECT_FLOAT_EQ(player.mix().layers[2].weight, 0.5);
  EXPECT_FLOAT_EQ(player.mix().layers[2].morph_weight, 1);
  player.wait(1.1);
  EXPECT_EQ(std::ranges::count(player.log, high, &Event::motion), 1);
  EXPECT_EQ(player.mix().layers.size(), 2U);
  EXPECT_FALSE(player.remove_motion(high));
  EXPECT_FALSE(player.add_motion({.clip = ClipId{99}}));
  EXPECT_FALSE(player.add_motion({.style = {.mode = LayerMode{4}}}));
  EXPECT_FALSE(player.add_motion({.style = {.reference = LayerReference{2}}}));
}

TEST(Motion, AcceleratesEvenlyFromTheClipTimeGiven) {
  Player player{R"("states": [{"name": "a", "controllers": []}])"};
  const MotionId id = player.add_motion({.clip = *player.graph().find_clip("Long")}).value();
  ASSERT_TRUE(player.accelerate_motion(id, {.speed = 0, .seconds = 1, .from = 0.5}));
  player.wait(3);
  EXPECT_NEAR(player.time("Long"), 1, 1e-6);
}

}  // namespace
}  // namespace segue::test
