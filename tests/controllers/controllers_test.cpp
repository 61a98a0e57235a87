#include <array>
#include <cmath>
#include <numeric>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "graph/random_graphs.hpp"

namespace segue::test {
namespace {

Graph looping(const std::string& controller) {
  return graph_of(
      R"("variables": {"x": 0, "y": 0, "prop": "a"}, "states": [{"name": "s", "loop": true, "controllers": [)" +
      controller + "]}]");
}

TEST(Clip, IsPlacedByItsPhaseExpression) {
  Player player{looping(R"({"type": "clip", "clip": "Long", "phase": "x / 4"})")};
  player.set("x", 1);
  player.wait(5);
  EXPECT_FLOAT_EQ(player.time("Long"), 0.5);
  player.set("x", 9);
  EXPECT_FLOAT_EQ(player.time("Long"), 2);
}

TEST(Random, DrawsInProportionOnEachEntry) {
  Player player{looping(
      R"({"type": "random", "options": [{"chance": 1, "play": "A"}, {"chance": 0, "play": "B"}, {"chance": 4, "play": "C"}]})")};
  double a = 0;
  for (int entry = 0; entry < 1000; ++entry) {
    player.teleport("s");
    ASSERT_EQ(player.weight("A") + player.weight("C"), 1);
    a += player.weight("A");
  }
  EXPECT_NEAR(a, 200, 40);
}

TEST(Switch, KeepsWhatPlaysAndReportsAValueWithoutACase) {
  Player player{
      looping(R"({"type": "switch", "variable": "prop", "cases": {"a": "A", "b": "B"}})")};
  player.set("prop", "b");
  EXPECT_EQ(player.weight("B"), 1) << "a case that was never seen is not faded out";
  player.wait(0.5);
  player.set("prop", "other");
  player.wait(0.25);
  EXPECT_FLOAT_EQ(player.time("B"), 0.75);
  EXPECT_EQ(player.heard({Event::Kind::report}), "no-case@0.5");
}

TEST(Switch, TurnsBackInTheMiddleOfAFadeWithoutAJump) {
  Player player{
      looping(R"({"type": "switch", "variable": "x", "cases": {"0": "A"}, "default": "B"})")};
  player.wait(0.5);
  player.set("x", 7);
  player.wait(0.1);
  player.set("x", 0);
  EXPECT_FLOAT_EQ(player.weight("B"), 0.5);
  EXPECT_EQ(player.time("A"), 0);
}

TEST(Sequence, InRandomOrderNeverPlaysAClipTwiceRunning) {
  for (const char* clips : {R"("A", "B")", R"("A", "B", "A", "C")", R"("A", "B", "C", "D")"}) {
    Player player{
        looping(fmt::format(
            R"({{"type": "sequence", "order": "random", "fade": 0, "clips": [{}]}})", clips)),
        3};
    std::string played;
    player.wait(0.5);
    for (int i = 0; i < 120; ++i, player.wait(1)) {
      played += player.graph().clip(player.mix().plays[0].clip).name;
    }
    EXPECT_EQ(std::ranges::adjacent_find(played), played.end()) << played;
    if (played.find('C') == std::string::npos) continue;
    EXPECT_NE(played.substr(0, 60), played.substr(60));
  }
}

TEST(Sequence, HoldsItsLastFrameAndItsFadeIsNotScaledBySpeed) {
  Player player{R"("states": [{"name": "s", "clips": ["A", "B"], "speed": 2}])"};
  player.wait(0.45);
  EXPECT_NEAR(player.weight("B"), 0.5, 1e-6);
  player.wait(5);
  EXPECT_EQ(player.weight("B"), 1);
  EXPECT_EQ(player.time("B"), 1);
}

TEST(BlendByExpressions, CountsBadWeightsAsZeroAndStartsOnItsFirstPoint) {
  Player player{looping(
      R"({"type": "blend", "points": [{"play": "A", "weight": "x"}, {"play": "B", "weight": "y / x"}]})")};
  EXPECT_EQ(player.weight("A"), 1);
  player.set("x", -1);
  player.set("y", -1);
  EXPECT_EQ(player.weight("B"), 1);
}

TEST(BlendSpace, IsBilinearOnAGrid) {
  Player player{looping(
      R"({"type": "blend", "param": ["x", "y"], "points": [{"play": "A", "at": [1, 0]}, {"play": "B", "at": [1, 1]},
                                                                          {"play": "C", "at": [2, 0]}, {"play": "D", "at": [2, 1]}]})")};
  player.set("x", 1.3);
  player.set("y", 0.5);
  for (const auto& [clip, weight] : {std::pair{"A", 0.35}, {"B", 0.35}, {"C", 0.15}, {"D", 0.15}}) {
    EXPECT_NEAR(player.weight(clip), weight, 1e-6);
  }
}

TEST(BlendSpace, OfScatteredPointsIsExactAtEachAndContinuous) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Dice dice{seed};
    std::vector<std::pair<int, int>> places;
    std::string points;
    for (const char* clip : {"A", "B", "C", "D", "Long"}) {
      const int x = dice.below(5);
      const std::pair place{x, seed % 10 == 0 ? x : dice.below(5)};
      if (std::ranges::count(places, place) > 0) continue;
      places.push_back(place);
      points +=
          fmt::format(R"({{"play": "{}", "at": [{}, {}]}},)", clip, place.first, place.second);
    }
    Player player{looping(R"({"type": "blend", "param": ["x", "y"], "points": [)" + points + "]}")};
    const auto weights = [&](double x, double y) {
      player.set("x", x);
      player.set("y", y);
      return std::array{player.weight("A"), player.weight("B"), player.weight("C"),
                        player.weight("D"), player.weight("Long")};
    };
    for (const auto& [x, y] : places) {
      ASSERT_NEAR(std::ranges::max(weights(x, y)), 1, 1e-6) << points;
    }
    auto last = weights(-1, -1);
    for (int step = 1; step < 600; ++step) {
      const auto next = weights(step / 100.0 - 1, 2 - 3 * std::cos(step / 100.0));
      for (std::size_t i = 0; i < next.size(); ++i) ASSERT_NEAR(next[i], last[i], 0.2) << points;
      ASSERT_NEAR(std::reduce(next.begin(), next.end()), 1, 1e-5);
      last = next;
    }
  }
}

TEST(BlendSpace, PointsHaveTheirOwnSpeedRangeAndClock) {
  Player player{looping(R"({"type": "blend", "points": [{"play": "A", "weight": 1, "speed": 0.5},
    {"play": "Long", "weight": 1, "loopStart": 0.5}, {"play": "B", "weight": 1, "sync": false}]})")};
  player.wait(3.75);
  EXPECT_NEAR(player.time("A"), 0.5, 1e-6);
  EXPECT_NEAR(player.time("Long"), 1.5, 1e-6);
  EXPECT_NEAR(player.time("B"), 0.75, 1e-6);
}

TEST(BlendSpace, DampingIsAHalfLifeThatStartsAtThePresentValue) {
  Player player{looping(
      R"({"type": "blend", "param": "x", "damping": 0.25, "points": [{"play": "A", "at": 0}, {"play": "B", "at": 1}]})")};
  player.set("x", 1);
  player.wait(1);
  player.set("x", 0);
  EXPECT_EQ(player.weight("B"), 1);
  player.wait(0.5);
  EXPECT_NEAR(player.weight("B"), 0.25, 1e-6);
  player.wait(10);
  EXPECT_EQ(player.mix().plays.size(), 1U);
}

}  // namespace
}  // namespace segue::test
