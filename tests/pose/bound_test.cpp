#include <cmath>

#include <gtest/gtest.h>

#include "pose/plain_pose.hpp"
#include "pose/rigs.hpp"

namespace segue::test {
namespace {

void expect_within_bound(RawAsset raw, int samples = 997) {
  const Subject subject{std::move(raw)};
  const Stray stray = stray_from_curves(subject, samples);
  EXPECT_LE(stray.distance, 5e-4F * rest_extent(subject.asset));
  EXPECT_LE(stray.morph, 2e-4F);
}

float x_at(const Subject& subject, float time) {
  const Play one = play(0, time);
  return subject.local({{Layer{{&one, 1}}}})[0].translation.x;
}

TEST(Bound, HoldsForEveryKindOfCurveOnUnevenKeys) {
  for (const int joints : {4, 40}) {
    std::mt19937 random(joints);
    expect_within_bound(random_asset(random, joints), 301);
  }
}

TEST(Bound, HoldsAtTheEndOfALongChainWhoseErrorsAllAddUp) {
  RawAsset asset = chain(300, 0.01F);
  std::vector<RawCurve> curves;
  curves.reserve(300);
  for (int joint = 0; joint < 300; ++joint) {
    curves.push_back(curve(joint, Channel::rotation, {turned(0.013F), turned(-0.21F), turned(40)}));
  }
  add_clip(asset, "coil", curves);
  expect_within_bound(asset, 101);
}

TEST(Bound, HoldsBetweenKeysNearlyHalfATurnApart) {
  RawAsset asset = chain(3);
  add_clip(asset, "spin",
           {curve(0, Channel::rotation, {turned(0), turned(179), turned(358), turned(1)})});
  expect_within_bound(asset);
}

TEST(Bound, HoldsForASmallRigThatTravelsFar) {
  RawAsset asset = chain(3, 0.1F);
  add_clip(
      asset, "run",
      {curve(0, Channel::translation, {{0, 0, 0, 0}, {0, 0.0123F, 70.7F, 0}, {0, 0, 200, 0}})});
  expect_within_bound(asset);
}

TEST(Bound, HoldsUnderAnAncestorThatMagnifies) {
  RawAsset asset = chain(3, 0.001F);
  asset.joints[0].rest.scale = glm::vec3{1000};
  const glm::vec4 slope{0.004F, -0.003F, 0, 0};
  add_clip(asset, "sway",
           {curve(1, Channel::translation,
                  {slope, {0.001F, 0, 0, 0}, slope, slope, {0, 0.001F, 0, 0}, slope},
                  Interpolation::cubic)});
  expect_within_bound(asset);
}

TEST(Bound, ACubicCurveBetweenEqualKeysStillMoves) {
  RawAsset asset = chain(2);
  const glm::vec4 slope{4, 0, 0, 0};
  add_clip(asset, "there and back",
           {curve(0, Channel::translation, {slope, glm::vec4{0}, slope, slope, glm::vec4{0}, slope},
                  Interpolation::cubic)});
  EXPECT_NEAR(x_at(Subject{asset}, 0.25F), 0.375F, 1e-4);
}

TEST(Step, StaysAStepBesideACurveThatGlides) {
  RawAsset asset = chain(2);
  add_clip(asset, "hop",
           {curve(0, Channel::translation, {glm::vec4{1}, glm::vec4{5}, glm::vec4{9}},
                  Interpolation::step),
            curve(1, Channel::translation, {glm::vec4{0}, glm::vec4{3}})});
  const Subject subject{asset};
  EXPECT_FLOAT_EQ(x_at(subject, std::nextafter(1.0F, 0.0F)), 1);
  EXPECT_FLOAT_EQ(x_at(subject, 1), 5);
  EXPECT_FLOAT_EQ(x_at(subject, std::nextafter(2.0F, 0.0F)), 5);
  EXPECT_FLOAT_EQ(x_at(subject, 2), 9);
}

TEST(Step, TwoKeysAtOneTimeMakeOne) {
  RawAsset asset = chain(2);
  RawCurve jumps = curve(0, Channel::translation,
                         {glm::vec4{7}, glm::vec4{0}, glm::vec4{2}, glm::vec4{10}, glm::vec4{12}});
  jumps.times = {1, 1, 2, 2, 3};
  add_clip(asset, "jumps", {jumps});
  const Subject subject{asset};
  EXPECT_FLOAT_EQ(x_at(subject, 0.5F), 7);
  EXPECT_NEAR(x_at(subject, 1.5F), 1, 1e-5);
  EXPECT_FLOAT_EQ(x_at(subject, 2), 10);
  EXPECT_FLOAT_EQ(x_at(subject, 2.5F), 11);
}

TEST(Bound, HoldsLateInALongClipOfEvenKeys) {
  RawAsset asset = chain(3);
  RawCurve shake{0, Channel::rotation};
  for (int key = 0; key < 1900; ++key) {
    shake.times.push_back(static_cast<float>(key) / 30);
    shake.values.push_back(turned(key % 2 == 0 ? 0 : 60));
  }
  add_clip(asset, "shake", {shake});
  expect_within_bound(asset);
}

TEST(Bound, AClipStartsAtZeroWhateverKeysComeBefore) {
  RawAsset asset = chain(2);
  RawCurve early = curve(0, Channel::translation, {glm::vec4{0}, glm::vec4{4}});
  early.times = {-1, 1};
  add_clip(asset, "early", {early});
  const LayerStyle style{LayerMode::add, LayerReference::first_frame};
  const Play half_way = play(0, 0.5F);
  EXPECT_FLOAT_EQ(Subject{asset}.local({{Layer{{&half_way, 1}, {}, &style}}})[0].translation.x, 2);
}

TEST(ClipMemory, FollowsTheKeysAndNotTheDuration) {
  RawAsset asset = chain(2);
  RawCurve slow = curve(0, Channel::translation, {glm::vec4{0}, glm::vec4{1}, glm::vec4{3}});
  slow.times = {0, 0.001F, 1'000'000};
  add_clip(asset, "ages", {slow});
  const Subject subject{asset};
  EXPECT_LT(subject.rig.clip_bytes(), 1000U);
  EXPECT_NEAR(x_at(subject, 500'000), 2, 1e-5);
}

TEST(ClipMemory, CubicCurvesWithKeysOfTheirOwnShareTheirExtraFrames) {
  const auto bytes_a_curve = [](int count) {
    RawAsset asset = chain(16);
    const glm::vec4 slope{1, 0, 0, 0};
    asset.clips = {{"sway", {}, 2}};
    for (int joint = 0; joint < count; ++joint) {
      RawCurve& sway = asset.clips[0].curves.emplace_back(
          curve(joint, Channel::translation, {slope, slope, slope, slope, slope, slope},
                Interpolation::cubic));
      for (float& time : sway.times) time += 0.0013F * static_cast<float>(joint);
    }
    return Subject{asset}.rig.clip_bytes() / count;
  };
  EXPECT_LT(bytes_a_curve(16), 2 * bytes_a_curve(1));
}

TEST(ClipMemory, CurvesThatHoldStillTakeNoKeys) {
  RawAsset asset = chain(2);
  add_clip(asset, "still", {curve(0, Channel::rotation, std::vector(5000, turned(30)))});
  EXPECT_LT(Subject{asset}.rig.clip_bytes(), 1000U);
}

TEST(Rig, RefusesAnAssetThatWasNotAssembled) {
  RawAsset asset = chain(2);
  asset.joints[0].parent = 1;
  asset.joints[1].parent = -1;
  EXPECT_EQ(make_rig(asset).error()[0].message, "joint \"j0\" comes before its parent");
  asset.joints[0].parent = 2;
  EXPECT_EQ(make_rig(asset).error()[0].code, "invalid-asset");
}

TEST(Rig, FindsAClipByItsNameBeforeAnothersAlias) {
  RawAsset asset;
  asset.clips = {{"take", "walk"}, {"walk"}, {"take 2", "run"}};
  const Rig rig = Subject{asset}.rig;
  EXPECT_EQ(rig.find_clip("walk"), 1U);
  EXPECT_EQ(rig.find_clip("run"), 2U);
  EXPECT_EQ(rig.find_clip(""), std::nullopt);
}

}  // namespace
}  // namespace segue::test
