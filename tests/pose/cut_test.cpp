#include <gtest/gtest.h>
#include <glm/gtc/quaternion.hpp>

#include "pose/plain_pose.hpp"
#include "pose/rigs.hpp"

namespace segue::test {
namespace {

std::vector<Play> advanced(const std::vector<CutPlay>& side, float seconds) {
  std::vector<Play> plays;
  for (const auto& [play, time_rate, weight_rate] : side) {
    plays.push_back(play);
    plays.back().time += seconds * time_rate;
    plays.back().weight += seconds * weight_rate;
    if (play.loops && plays.back().time < 0) plays.back().time += 2;
  }
  return plays;
}

/// An inertial entry that decays over half a second.
struct Entry {
  float at;
  std::vector<CutPlay> before;
  std::vector<CutPlay> after;

  [[nodiscard]] Cut cut(float now) const {
    const float u = std::min((now - at) / 0.5F, 1.0F);
    return {before, after, (1 - u) * (1 - u) * (1 + 2 * u), (1 - u) * (1 - u) * 0.5F * u};
  }
};

/// Two joints and a morph, with clips of two seconds whose speed changes sharply at one.
class Cuts : public testing::Test {
 protected:
  enum Clip : std::uint32_t { swing, sway, still, far_side, stepped };

  static RawAsset make() {
    RawAsset asset = chain(2);
    asset.morphs = {{"face", "smile"}};
    const glm::vec4 tilt = glm::normalize(glm::vec4{0.5F, 0.2F, 0, 1});
    add_clip(asset, "swing",
             {curve(0, Channel::rotation, {turned(0), turned(80), turned(0)}),
              curve(1, Channel::translation, {glm::vec4{1}, glm::vec4{2}, glm::vec4{1}}),
              curve(0, Channel::morph, {glm::vec4{0}, glm::vec4{1}, glm::vec4{0}})});
    add_clip(asset, "sway",
             {curve(0, Channel::rotation, {tilt, turned(-50), tilt}),
              curve(0, Channel::scale, {glm::vec4{1}, glm::vec4{1.5F}, glm::vec4{1}})});
    add_clip(asset, "still", {curve(0, Channel::rotation, {turned(0)})});
    add_clip(asset, "far side", {curve(0, Channel::rotation, {turned(150), turned(210)})});
    add_clip(asset, "stepped",
             {curve(1, Channel::translation, {glm::vec4{1}, glm::vec4{2}, glm::vec4{2}},
                    Interpolation::step)});
    return asset;
  }

  /// The last joint's place and the morph, `now` seconds into a story of entries, oldest first.
  [[nodiscard]] glm::vec4 state(const std::vector<Entry>& entries, float now) const {
    std::vector<Play> plays = advanced(entries[0].before, now - entries[0].at);
    std::vector<Cut> cuts;
    for (const Entry& entry : entries) {
      if (now < entry.at) break;
      plays = advanced(entry.after, now - entry.at);
      cuts.insert(cuts.begin(), entry.cut(now));
    }
    std::vector<Layer> layers = below;
    layers.push_back({plays, cuts, &style, weight, weight});
    return {glm::vec3{subject.matrices(layers)[1][3]}, subject.morphs(layers)[0]};
  }

  void expect_smooth(const std::vector<Entry>& entries) const {
    for (const std::int64_t set : instruction_sets()) {
      const HeldTo held{set};
      const float h = 0.004F;
      const auto at = [&](float steps) { return state(entries, entries.back().at + steps * h); };
      // Each side's place and velocity at the cut, from the parabola through three of its states.
      const glm::vec4 arriving = 3.0F * (at(-1) - at(-2)) + at(-3);
      const glm::vec4 velocity_before = (2.5F * at(-1) - 4.0F * at(-2) + 1.5F * at(-3)) / h;
      const glm::vec4 velocity_after = (-1.5F * at(0) + 2.0F * at(1) - 0.5F * at(2)) / h;
      EXPECT_LT(glm::distance(arriving, at(0)), 1e-4) << pose_instruction_set();
      EXPECT_GT(glm::length(velocity_before), 0.5);
      EXPECT_LT(glm::distance(velocity_before, velocity_after), 0.01 * glm::length(velocity_before))
          << pose_instruction_set();
    }
  }

  Subject subject{make()};
  std::vector<Layer> below;
  LayerStyle style;
  float weight = 1;
};

TEST_F(Cuts, DecayTheOffsetAndItsVelocityAlongACubic) {
  // The morph is cut at 0.5, falling by 2 a second.
  const std::vector<Entry> story{{0, {{play(swing, 0.5F), -2}}, {{play(still, 0)}}}};
  EXPECT_NEAR(state(story, 0.125F).w, 0.5625F / 2, 1e-4);
  EXPECT_NEAR(state(story, 0.25F).w, 0.25F / 2, 1e-4);
  EXPECT_NEAR(state(story, 0.375F).w, 0.0625F / 2, 1e-4);
  EXPECT_EQ(state(story, 0.5F).w, 0);
}

TEST_F(Cuts, KeepPlaceAndVelocity) {
  expect_smooth({{0, {{play(swing, 0.4F), 1}}, {{play(sway, 0.3F), 1.5F}}}});
}

TEST_F(Cuts, TakeEachVelocityFromItsOwnSideOfAKey) {
  expect_smooth({{0, {{play(swing, 1), 1}}, {{play(sway, 1), 1}}}});
}

TEST_F(Cuts, TakeVelocityFromTheEndOfALoopThatHasJustWrapped) {
  expect_smooth({{0, {{{{}, swing, 0, 1, true}, 1}}, {{play(sway, 0), 1}}}});
}

TEST_F(Cuts, KeepTheVelocityOfABlendUnderWay) {
  expect_smooth({{0,
                  {{play(swing, 0.4F, 0.7F), 1, -2}, {play(sway, 0.2F, 0.3F), 1, 2}},
                  {{play(still, 0)}}}});
}

TEST_F(Cuts, StaySmoothWhenOneCutsIntoAnother) {
  expect_smooth({{0, {{play(swing, 0.4F), 1}}, {{play(sway, 0.1F), 1}}},
                 {0.2F, {{play(sway, 0.3F), 1}}, {{play(swing, 1.5F), 1}}}});
}

TEST_F(Cuts, StaySmoothAtHalfATurn) {
  expect_smooth({{0, {{play(far_side, 0.5002F), 1}}, {{play(still, 0)}}}});
}

TEST_F(Cuts, StaySmoothInAStyledLayerOverAnother) {
  const Play base = play(sway, 0.5F);
  below = {Layer{{&base, 1}}};
  style = {.mode = LayerMode::add, .rate = 0.8F, .mask = {0.9F, 1}};
  weight = 0.7F;
  expect_smooth({{0, {{play(swing, 0.4F), 1}}, {{play(sway, 0.3F), 1}}}});
}

TEST_F(Cuts, TurnByAnOffsetOfAnySize) {
  const CutPlay before{play(swing, 1)};
  const CutPlay after{play(still, 0)};
  for (const float gain : {0.01F, 1.0F, 2.8F, 2.9F, 10.0F}) {
    const Cut cut{{&before, 1}, {&after, 1}, gain};
    const Layer layer{{&after.play, 1}, {&cut, 1}};
    const glm::vec4 axis = subject.matrices({&layer, 1})[0][0];
    const float angle = glm::radians(80 * gain);
    EXPECT_NEAR(std::remainder(std::atan2(axis.y, axis.x) - angle, glm::radians(360.0F)), 0, 1e-3F)
        << gain;
  }
}

TEST_F(Cuts, AreTheSameWithAMaskThatHidesNothing) {
  std::mt19937 random{3};
  const Subject rig{random_asset(random, 40)};
  const LayerStyle masked{.mask = std::vector(40, 1.0F)};
  for (const std::uint32_t count : {1, 3, 8, 9}) {
    std::vector<CutPlay> before(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      before[i] = {
          play(i % 4, 0.1F + 0.09F * static_cast<float>(i), 1.0F / static_cast<float>(count)), 1};
    }
    const CutPlay after{play(2, 0.3F), 1};
    const Cut cut{before, {&after, 1}, 0.6F, 0.02F};
    const std::array layers{Layer{{&after.play, 1}, {&cut, 1}},
                            Layer{{&after.play, 1}, {&cut, 1}, &masked}};
    EXPECT_LT(worst_distance(rig.matrices({layers.data(), 1}), rig.matrices({&layers[1], 1})),
              1e-3F)
        << count;
  }
}

TEST_F(Cuts, DoNotTakeAStepForAVelocity) {
  for (const float time : {1.0F, 1.0002F}) {
    const std::vector<Entry> story{{0, {{play(stepped, time), 1}}, {{play(still, 0)}}}};
    EXPECT_NEAR(state(story, 0.25F).y, 1, 1e-3);
  }
}

}  // namespace
}  // namespace segue::test
