#include <gtest/gtest.h>
#include <glm/gtc/quaternion.hpp>

#include "pose/plain_pose.hpp"
#include "pose/rigs.hpp"

namespace segue::test {
namespace {

glm::quat about(const glm::vec3& axis, float degrees) {
  return glm::angleAxis(glm::radians(degrees), axis);
}

RawCurve held(int joint, const glm::quat& q) {
  return curve(joint, Channel::rotation, {{q.x, q.y, q.z, q.w}});
}

/// Two joints that rest at x = 1, and one morph.
class Layers : public testing::Test {
 protected:
  enum Clip : std::uint32_t { base, reach, slide, turn };

  static RawAsset make() {
    RawAsset asset = chain(2);
    asset.joints[1].rest.rotation = about({0, 1, 0}, 40);
    asset.morphs = {{"face", "smile"}};
    const auto x = [](float value) { return glm::vec4{value, 0, 0, 0}; };
    add_clip(asset, "base",
             {curve(0, Channel::translation, {x(3)}), curve(1, Channel::translation, {x(2)}),
              curve(0, Channel::morph, {x(0.75F)}), held(1, about({1, 0, 0}, 90))});
    add_clip(asset, "reach",
             {curve(0, Channel::translation, {x(5)}), curve(0, Channel::morph, {x(0.5F)})});
    add_clip(
        asset, "slide",
        {curve(0, Channel::translation, {x(10), x(14)}), curve(1, Channel::translation, {x(7)})});
    add_clip(asset, "turn", {held(1, about({0, 0, 1}, 60) * about({0, 1, 0}, 40))});
    return asset;
  }

  std::array<Layer, 2> over_base(const std::vector<Play>& plays) {
    return {Layer{{&base_play, 1}}, Layer{plays, {}, &style, weight, weight}};
  }

  /// The two joints' x, and the morph.
  void expect_over_base(const std::vector<Play>& plays, const glm::vec3& expected) {
    const auto local = subject.local(over_base(plays));
    EXPECT_NEAR(local[0].translation.x, expected[0], 1e-5);
    EXPECT_NEAR(local[1].translation.x, expected[1], 1e-5);
    EXPECT_NEAR(subject.morphs(over_base(plays))[0], expected[2], 1e-5);
  }

  Subject subject{make()};
  Play base_play = play(base, 0);
  LayerStyle style;
  float weight = 1;
};

TEST_F(Layers, MoveOnlyWhatTheirClipsAnimate) { expect_over_base({play(reach, 0)}, {5, 2, 0.5}); }

TEST_F(Layers, ShowWhatLiesBelowForTheShareOfAPlayThatLacksAJoint) {
  expect_over_base({play(reach, 0, 0.5F), play(slide, 0, 0.5F)}, {7.5, 4.5, 0.625});
  expect_over_base({play(reach, 0, 0.25F)}, {3.5, 2, 0.6875});
}

TEST_F(Layers, NormaliseWeightBeyondOne) {
  expect_over_base({play(reach, 0, 3), play(slide, 0, 1)}, {6.25, 3.25, 0.5625});
}

TEST_F(Layers, RateScalesTowardRest) {
  style.rate = 0.25F;
  expect_over_base({play(reach, 0)}, {2, 2, 0.125});
}

TEST_F(Layers, WeightScalesTowardWhatLiesBelow) {
  weight = 0.25F;
  expect_over_base({play(reach, 0)}, {3.5, 2, 0.6875});
}

TEST_F(Layers, AddMeasuresMovementFromRestOrTheFirstFrame) {
  style = {.mode = LayerMode::add, .rate = 0.5F};
  expect_over_base({play(reach, 0)}, {5, 2, 1});
  style.reference = LayerReference::first_frame;
  expect_over_base({play(slide, 0.5F)}, {4, 2, 0.75});
}

TEST_F(Layers, AddTurnsInTheParentsFrame) {
  style = {.mode = LayerMode::add, .rate = 0.5F};
  const glm::quat found = subject.local(over_base({play(turn, 0)}))[1].rotation;
  EXPECT_LT(radians_between(found, about({0, 0, 1}, 30) * about({1, 0, 0}, 90)), 1e-4);
}

TEST_F(Layers, MultiplyScalesMorphsAndReplacesJoints) {
  style.mode = LayerMode::multiply;
  expect_over_base({play(reach, 0)}, {5, 2, 0.375});
}

TEST_F(Layers, SingleJointsAndMorphsTakeTheirOwnModes) {
  style.joint_modes = {LayerMode::none, LayerMode::add};
  style.morph_modes = {LayerMode::multiply};
  expect_over_base({play(slide, 0)}, {3, 8, 0.75});
  expect_over_base({play(reach, 0)}, {3, 2, 0.375});
}

TEST_F(Layers, AMaskScalesTheWeightOfEachJoint) {
  style.mask = {0, 0.2F};
  expect_over_base({play(slide, 0)}, {3, 3, 0.75});
}

TEST_F(Layers, MaySkipCurvesWithOneKey) {
  style.skips_single_keys = true;
  expect_over_base({play(slide, 0.25F)}, {11, 2, 0.75});
}

TEST(Blend, FollowsTheShortArcAtAnEvenPace) {
  RawAsset asset = chain(1);
  const glm::vec3 axis = glm::normalize(glm::vec3{1, 2, 3});
  const std::array<float, 9> ends{170, 171, -170, 200, 230, 290, 349, -9, 40};
  for (const float degrees : ends) add_clip(asset, "", {held(0, about(axis, degrees))});
  const Subject subject{asset};
  for (const std::int64_t set : instruction_sets()) {
    const HeldTo held_to{set};
    for (std::uint32_t clip = 1; clip < ends.size(); ++clip) {
      for (int step = 0; step <= 40; ++step) {
        const float t = static_cast<float>(step) / 40;
        const std::array plays{play(0, 0, 1 - t), play(clip, 0, t)};
        const float degrees = ends[0] + t * std::remainder(ends[clip] - ends[0], 360.0F);
        ASSERT_LT(
            radians_between(subject.local({{Layer{plays}}})[0].rotation, about(axis, degrees)),
            1.1e-4)
            << ends[clip] << " at " << t << " on " << pose_instruction_set();
      }
    }
  }
}

}  // namespace
}  // namespace segue::test
