#include <gmock/gmock.h>

#include "plugins/kit/trial.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// `on` has the particles, and blends in and out over a second.
std::string emitter(const std::string& fields, const std::string& curve = "linear") {
  return R"({"variables": {"v": 10}, "defaults": {"duration": 1, "curve": ")" + curve +
         R"("}, "states": [
    {"name": "off", "controllers": [], "transitions": [{"to": "on"}]},
    {"name": "on", "transitions": [{"to": "off"}],
     "controllers": [{"type": "particles", "name": "dust", )" +
         fields + "}]}]}";
}

class Particles : public testing::TestWithParam<double> {};

INSTANTIATE_TEST_SUITE_P(Fps, Particles, testing::ValuesIn(frame_rates),
                         testing::PrintToStringParamName{});

TEST_P(Particles, RateIsScaledByTheWeight) {
  for (const char* curve : {"linear", "smooth"}) {
    Trial trial{emitter(R"("rate": 1000)", curve), GetParam()};
    trial.go("on");
    trial.wait(1);
    EXPECT_EQ(trial.total("dust"), 500);
    trial.wait(2);
    EXPECT_EQ(trial.total("dust"), 2500);
    trial.go("off");
    trial.wait(5);
    EXPECT_EQ(trial.total("dust"), 3000);
  }
}

TEST_P(Particles, RateFollowsAVariableAndCarriesFractions) {
  Trial trial{emitter(R"("rate": "v / 20")"), GetParam()};
  ASSERT_TRUE(trial.character.teleport("on"));
  trial.wait(3);
  EXPECT_EQ(trial.total("dust"), 1);
  ASSERT_TRUE(trial.character.set("v", -100));
  trial.wait(3);
  ASSERT_TRUE(trial.character.set("v", 50));
  trial.wait(1);
  EXPECT_EQ(trial.total("dust"), 4);
}

TEST_P(Particles, BurstTakesTheWeightOfItsInstant) {
  Trial trial{emitter(R"("bursts": [{"at": 0.25, "count": 100, "every": 0.5}])"), GetParam()};
  trial.go("on");
  trial.wait(1.5);
  EXPECT_EQ(trial.total("dust"), 25 + 75 + 100);
  trial.go("off");
  trial.wait(5);
  EXPECT_EQ(trial.total("dust"), 200 + 75 + 25);
  EXPECT_THAT(trial.heard(),
              ElementsAre("dust  0.25", "dust  0.75", "dust  1.25", "dust  1.75", "dust  2.25"));
}

TEST_P(Particles, UnscaledBurstComesWholeOnEntry) {
  Trial trial{emitter(R"("bursts": [{"count": 30, "scaled": false}, {"count": 7}])"), GetParam()};
  trial.go("on");
  EXPECT_EQ(trial.total("dust"), 30);
  trial.wait(3);
  EXPECT_EQ(trial.total("dust"), 30);
}

TEST_P(Particles, CountIsTheSameThroughBlendsThatAreCutInto) {
  const auto counts = [](double fps) {
    Trial trial{emitter(R"("rate": 377.7, "bursts": [{"count": 41, "every": 0.13}])", "ease-in"),
                fps};
    std::vector<double> totals;
    for (int turn = 0; turn < 20; ++turn) {
      trial.go(turn % 2 == 0 ? "on" : "off");
      trial.wait(0.3 + 0.07 * turn);
      totals.push_back(trial.total("dust"));
    }
    return totals;
  };
  const std::vector<double> reference = counts(1000);
  EXPECT_GT(reference.back(), 1000);
  EXPECT_EQ(counts(GetParam()), reference);
}

TEST(ParticleFields, NeedARateOrBursts) {
  EXPECT_THAT(problems_of(emitter("")), HasSubstr(R"(give a "rate" or "bursts")"));
  EXPECT_THAT(problems_of(emitter(R"("bursts": [{"count": 1, "every": 0}])")),
              HasSubstr("out-of-range"));
}

}  // namespace
}  // namespace segue::test
