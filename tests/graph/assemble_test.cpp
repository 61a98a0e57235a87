#include <functional>
#include <limits>

#include <gmock/gmock.h>

#include <segue/graph/assemble.hpp>
#include <segue/graph/curve.hpp>

namespace segue {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

RawCurve key(int target, Channel channel = Channel::translation, float x = 1) {
  return {target, channel, Interpolation::linear, {0}, {{x, 0, 0, 0}}};
}

RawClip clip(std::string name, std::vector<RawCurve> curves = {}) {
  return {std::move(name), {}, 1, std::move(curves)};
}

template <class Part>
std::vector<std::string> names(const std::vector<Part>& parts) {
  std::vector<std::string> result(parts.size());
  std::ranges::transform(parts, result.begin(), &Part::name);
  return result;
}

/// The names of what a clip's curves drive.
std::vector<std::string> targets(const RawAsset& asset, std::size_t index) {
  std::vector<std::string> result;
  for (const RawCurve& curve : asset.clips.at(index).curves) {
    if (curve.channel == Channel::morph) {
      result.push_back(asset.morphs.at(curve.target).node);
      result.back().append(".").append(asset.morphs[curve.target].name);
    } else {
      result.push_back(asset.joints.at(curve.target).name);
    }
  }
  return result;
}

/// Children come before their parents, and a camera and a prop lie outside the skeleton.
RawAsset person() {
  return {{{"hand", 1}, {"arm", 3}, {"camera"}, {"hips", 5}, {"prop", 0}, {"scene"}},
          {{"body", {0, 3}, {glm::mat4{1}, glm::mat4{1}}}},
          {{"face", "smile"}, {"teeth", "smile"}},
          {clip("wave", {key(1)})}};
}

RawAsset assembled(RawAsset rig, RawAsset further = {}) {
  return assemble({{"rig", std::move(rig)}, {"further", std::move(further)}}).value();
}

TEST(Assemble, KeepsSkinnedAndAnimatedNodesWithTheirAncestorsParentsFirst) {
  const RawAsset asset = assembled(person());
  EXPECT_THAT(names(asset.joints), ElementsAre("scene", "hips", "arm", "hand"));
  EXPECT_EQ(asset.joints[3].parent, 2);
  EXPECT_THAT(asset.skins[0].joints, ElementsAre(3, 1));
  EXPECT_THAT(targets(asset, 0), ElementsAre("arm"));
}

TEST(Assemble, KeepsANodeWhoseMorphsAreAnimated) {
  const RawAsset asset = assembled({{{"lamp"}, {"blob"}},
                                    {},
                                    {{"blob", "squash", 0, 1}},
                                    {clip("a", {key(0, Channel::morph)})}});
  EXPECT_THAT(names(asset.joints), ElementsAre("blob"));
  EXPECT_EQ(asset.morphs[0].joint, 0);
}

TEST(Assemble, NumbersRepeatedNamesAndNamesTheUnnamed) {
  const RawAsset asset =
      assembled({{{"Head"}, {"Head"}, {"Head"}, {"Head#2"}, {""}},
                 {},
                 {{"Head", "", 0, 1}, {"Head", "o", 0, 2}, {"Head", "o", 0, 2}},
                 {clip("a", {key(1), key(2), key(3), key(4)}), clip("a"), clip("")}});
  EXPECT_THAT(names(asset.joints), ElementsAre("Head", "Head#3", "Head#2", "node_4"));
  EXPECT_THAT(names(asset.clips), ElementsAre("a", "a#2", "animation_2"));
  EXPECT_THAT(names(asset.morphs), ElementsAre("morph_0", "o", "o#2"));
  EXPECT_EQ(asset.morphs[0].node, "Head");
  EXPECT_EQ(asset.morphs[2].node, "Head#2");
}

TEST(Assemble, TheLastOfTwoCurvesForOneChannelCounts) {
  RawAsset raw = person();
  raw.clips[0].curves.push_back(key(1, Channel::translation, 7));
  const RawAsset asset = assembled(raw);
  ASSERT_EQ(asset.clips[0].curves.size(), 1U);
  EXPECT_EQ(asset.clips[0].curves[0].values[0].x, 7);
}

TEST(Assemble, NeedsNeitherJointsNorAssets) {
  EXPECT_TRUE(assemble({}).value().clips.empty());
  const RawAsset asset = assembled({.clips = {clip("blink")}}, person());
  EXPECT_THAT(names(asset.clips), ElementsAre("blink", "wave"));
  EXPECT_THAT(targets(asset, 1), ElementsAre("arm"));
}

TEST(FurtherAsset, BindsByNameAndLeavesEarlierIndicesAlone) {
  const RawAsset asset =
      assembled(person(), {{{"camera"}, {"hips"}}, {}, {}, {clip("wave", {key(0), key(1)})}});
  EXPECT_THAT(names(asset.joints), ElementsAre("scene", "hips", "arm", "hand", "camera"));
  EXPECT_THAT(names(asset.clips), ElementsAre("wave", "wave#2"));
  EXPECT_THAT(targets(asset, 1), ElementsAre("camera", "hips"));
  EXPECT_TRUE(asset.warnings.empty());
}

TEST(FurtherAsset, TellsJointsOfOneNameApartByTheirParents) {
  const RawAsset rig{
      {{"left"}, {"right"}, {"tip", 0}, {"tip", 1}}, {}, {}, {clip("a", {key(2), key(3)})}};
  const RawAsset asset = assembled(rig, {{{"right"}, {"tip", 0}}, {}, {}, {clip("b", {key(1)})}});
  EXPECT_THAT(targets(asset, 1), ElementsAre("tip#2"));
}

TEST(FurtherAsset, BindsMorphsByNodeAndElseByNameAlone) {
  const auto smile = [](std::vector<RawMorph> morphs, int target) {
    const RawAsset further{{}, {}, std::move(morphs), {clip("b", {key(target, Channel::morph)})}};
    return targets(assembled(person(), further), 1);
  };
  EXPECT_THAT(smile({{"", "smile"}}, 0), ElementsAre("face.smile", "teeth.smile"));
  EXPECT_THAT(smile({{"face", "smile"}, {"teeth", "smile"}}, 0), ElementsAre("face.smile"));
}

TEST(FurtherAsset, NamesWhatAClipLeavesOut) {
  const RawAsset asset = assembled(
      person(), {{{"tail"}, {"hips"}, {"ear"}}, {}, {}, {clip("wag", {key(0), key(1), key(2)})}});
  EXPECT_THAT(targets(asset, 1), ElementsAre("hips"));
  ASSERT_EQ(asset.warnings.size(), 1U);
  EXPECT_EQ(asset.warnings[0].file, "further");
  EXPECT_EQ(asset.warnings[0].message,
            R"(clip "wag" plays only in part: the rig has no "ear", "tail")");
}

TEST(FurtherAsset, AClipThatFitsNothingIsAnError) {
  const auto result =
      assemble({{"rig", person()}, {"dog", {{{"tail"}}, {}, {}, {clip("wag", {key(0)})}}}});
  ASSERT_FALSE(result);
  EXPECT_THAT(to_string(result.error()), HasSubstr(R"(error[clip-does-not-fit]: clip "wag")"));
}

TEST(Validation, NamesThePlaceAndCauseOfEachFault) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const auto expect = [](const char* message,
                         const std::function<void(RawAsset&, RawCurve&)>& spoil) {
    RawAsset asset = person();
    spoil(asset, asset.clips[0].curves[0]);
    const auto result = assemble({{"person", asset}});
    ASSERT_FALSE(result) << message;
    EXPECT_EQ(result.error()[0].file, "person");
    EXPECT_THAT(result.error()[0].message, HasSubstr(message));
  };
  using A = RawAsset&;
  using C = RawCurve&;
  expect("\"hand\": its parent does not", [](A a, C) { a.joints[0].parent = 6; });
  expect("its own ancestor", [](A a, C) { a.joints[5].parent = 0; });
  expect("\"camera\": it is its own", [](A a, C) { a.joints[2].parent = 2; });
  expect("\"arm\": its transform", [](A a, C) { a.joints[1].rest.scale.y = nan; });
  expect("not a unit quaternion", [](A a, C) { a.joints[1].rest.rotation.w = 0; });
  expect("\"body\": one of its joints", [](A a, C) { a.skins[0].joints[0] = -1; });
  expect("one inverse bind", [](A a, C) { a.skins[0].inverse_binds.pop_back(); });
  expect("matrix is not finite", [](A a, C) { a.skins[0].inverse_binds[1][3][3] = nan; });
  expect("\"smile\": its node", [](A a, C) { a.morphs[0].joint = 9; });
  expect("\"wave\": its duration", [](A a, C) { a.clips[0].duration = 2e6; });
  expect("an event lies outside", [](A a, C) { a.clips[0].events = {{"step", 1.5}}; });
  expect("one time for each frame", [](A a, C) { a.clips[0].frames.times = {0}; });
  expect("target does not exist", [](A, C c) { c = key(2, Channel::morph); });
  expect("translation of \"arm\": it has no keys", [](A, C c) { c.times.clear(); });
  expect("does not fit", [](A, C c) { c.interpolation = Interpolation::cubic; });
  expect("time is not finite", [](A, C c) { c.times[0] = nan; });
  expect("time is past the limit", [](A, C c) { c.times[0] = -2e6F; });
  expect("value is past the limit", [](A, C c) { c.values[0].y = 3e38F; });
  expect("a value is not finite", [](A, C c) { c.values[0].z = nan; });
  expect("not a unit quaternion", [](A, C c) { c = key(1, Channel::rotation, 0); });
  expect("do not ascend", [](A, C c) {
    c.times = {1, 0};
    c.values.resize(2);
  });
}

TEST(Validation, LimitsTheSkeletonAndNotTheScene) {
  RawAsset asset;
  for (int node = 0; node < 40'000; ++node) asset.joints.push_back({"link", node - 1});
  asset.clips = {clip("a", {key(max_joints - 1)})};
  EXPECT_EQ(assembled(asset).joints.back().name, "link#32767");
  asset.clips = {clip("a", {key(max_joints)})};
  EXPECT_EQ(assemble({{"rope", asset}}).error()[0].code, "limit");
}

TEST(Transform, ComesBackFromItsMatrixEvenIfMirroredOrFlat) {
  const glm::quat turn = glm::normalize(glm::quat{0.3F, 0.5F, -0.2F, 0.7F});
  for (const glm::vec3 scale : {glm::vec3{2, 3, 4}, {2, -3, 4}, {2, 0, 4}, {0, 0, 4}, {0, 0, 0}}) {
    const glm::mat4 matrix = to_matrix({{1, 2, 3}, turn, scale});
    const glm::mat4 again = to_matrix(to_transform(matrix));
    for (int column = 0; column < 4; ++column) {
      EXPECT_LT(glm::distance(matrix[column], again[column]), 1e-5);
    }
  }
}

}  // namespace
}  // namespace segue
