#include <algorithm>
#include <limits>
#include <thread>

#include <gtest/gtest.h>
#include <glm/gtc/quaternion.hpp>

#include "pose/plain_pose.hpp"
#include "pose/rigs.hpp"

namespace segue::test {
namespace {

class Output : public testing::Test {
 protected:
  static Subject make(int size) {
    std::mt19937 random(size);
    return Subject{random_asset(random, size)};
  }

  [[nodiscard]] std::vector<glm::mat4> skinned(const std::vector<glm::mat4>& model) const {
    const RawSkin& skin = subject.asset.skins[0];
    std::vector<glm::mat4> result;
    result.reserve(skin.joints.size());
    for (const int joint : skin.joints) {
      result.push_back(model[joint] * skin.inverse_binds[result.size()]);
    }
    return result;
  }

  static void expect_same(std::span<const glm::mat4> a, std::span<const glm::mat4> b) {
    EXPECT_LT(worst_distance(a, b), 1e-4);
    EXPECT_LT(worst_axis(a, b), 1e-5);
  }

  void expect_refused(PoseStatus status) {
    EXPECT_EQ(evaluate_pose(subject.rig, mix, matrices), status);
    EXPECT_EQ(evaluate_skinning(subject.rig, mix, 0, matrices), status);
    EXPECT_EQ(matrices, std::vector(joints, untouched));
    std::vector<Transform> local(joints);
    EXPECT_EQ(evaluate_local_pose(subject.rig, mix, local), status);
    std::vector<float> weights(joints);
    EXPECT_EQ(evaluate_morphs(subject.rig, mix, weights), status);
  }

  static constexpr std::size_t joints = 37;
  const glm::mat4 untouched{7};
  Subject subject = make(joints);
  std::array<Play, 2> plays{play(1, 0.3F, 0.4F), play(2, 0.6F, 0.6F)};
  Layer layer{plays};
  Mix mix{{&layer, 1}, plays};
  std::vector<glm::mat4> matrices{joints, untouched};
};

TEST_F(Output, SkinningMatricesAreInTheSkinsOrder) {
  for (const std::int64_t set : instruction_sets()) {
    const HeldTo held{set};
    ASSERT_EQ(evaluate_skinning(subject.rig, mix, 0, matrices), PoseStatus::ok);
    expect_same(matrices, skinned(subject.matrices(mix.layers)));
  }
}

TEST_F(Output, ThreeByFourMatricesHoldTheRowsAndNoMore) {
  for (const std::int64_t set : instruction_sets()) {
    const HeldTo held{set};
    std::vector<glm::mat3x4> model(joints + 1, untouched);
    std::vector<glm::mat3x4> skin = model;
    evaluate_pose(subject.rig, mix, model);
    evaluate_skinning(subject.rig, mix, 0, skin);
    evaluate_skinning(subject.rig, mix, 0, matrices);
    const auto whole = subject.matrices(mix.layers);
    for (std::size_t i = 0; i < joints; ++i) {
      ASSERT_EQ(model[i], glm::mat3x4{glm::transpose(whole[i])});
      ASSERT_EQ(skin[i], glm::mat3x4{glm::transpose(matrices[i])});
    }
    EXPECT_EQ(model.back(), glm::mat3x4{untouched});
    EXPECT_EQ(skin.back(), glm::mat3x4{untouched});
  }
}

TEST_F(Output, ManyMixesAtOnceGiveTheSameBitsAsEachAlone) {
  constexpr std::size_t count = 2 * pose_group_size + 3;
  constexpr std::size_t room = joints + 1;
  std::vector<std::array<Play, 2>> all_plays(count);
  std::vector<Layer> layers(count);
  std::vector<Mix> mixes;
  for (std::size_t i = 0; i < count; ++i) {
    // The second group moves few joints, and one character in seven plays nothing.
    const auto clip = static_cast<std::uint32_t>(i < pose_group_size ? i % 4 : 0);
    all_plays[i] = {play(clip, static_cast<float>(i) / count, 0.6F), play(0, 0.5F, 0.4F)};
    layers[i].plays = std::span{all_plays[i]}.first(1 + i % 2);
    mixes.push_back({std::span{&layers[i], i % 7 == 0 ? 0U : 1U}});
  }
  const auto expect_equal = [&]<class Matrix>(const Matrix& blank, Detail detail) {
    std::vector together(2 * count * room, blank);
    std::vector alone = together;
    ASSERT_EQ(evaluate_poses(subject.rig, mixes, std::span{together}.first(count * room), detail),
              PoseStatus::ok);
    ASSERT_EQ(
        evaluate_skinnings(subject.rig, mixes, 0, std::span{together}.last(count * room), detail),
        PoseStatus::ok);
    for (std::size_t i = 0; i < count; ++i) {
      evaluate_pose(subject.rig, mixes[i], std::span{alone}.subspan(i * room), detail);
      evaluate_skinning(subject.rig, mixes[i], 0, std::span{alone}.subspan((count + i) * room),
                        detail);
    }
    EXPECT_TRUE(std::ranges::equal(as_bytes(std::span{together}), as_bytes(std::span{alone})))
        << pose_instruction_set();
  };
  for (const std::int64_t set : instruction_sets()) {
    const HeldTo held{set};
    for (const Detail detail : {Detail{}, Detail{19}}) {
      expect_equal(untouched, detail);
      expect_equal(glm::mat3x4{untouched}, detail);
    }
  }
  EXPECT_EQ(evaluate_poses(subject.rig, mixes, matrices), PoseStatus::short_span);
}

TEST_F(Output, LessDetailWritesOnlyTheFirstJoints) {
  auto expected = subject.matrices(mix.layers);
  std::fill(expected.begin() + 19, expected.end(), untouched);
  ASSERT_EQ(evaluate_pose(subject.rig, mix, std::span{matrices}.first(19), {19}), PoseStatus::ok);
  EXPECT_EQ(matrices, expected);
}

TEST_F(Output, LessDetailSkinsTheOtherJointsAtRest) {
  for (const std::size_t detail : {0, 5, 16, 19}) {
    auto local = subject.local(mix.layers);
    for (std::size_t i = detail; i < joints; ++i) local[i] = subject.asset.joints[i].rest;
    ASSERT_EQ(evaluate_skinning(subject.rig, mix, 0, matrices, {detail}), PoseStatus::ok);
    expect_same(matrices, skinned(plain_matrices(subject.asset, local)));
  }
}

TEST_F(Output, ALocalPoseGivesTheSameMatrices) {
  ASSERT_EQ(local_to_model(subject.rig, subject.local(mix.layers), matrices), PoseStatus::ok);
  expect_same(matrices, subject.matrices(mix.layers));
}

TEST_F(Output, ARigWithNoJointsHasAnEmptyPose) {
  EXPECT_EQ(evaluate_pose(Rig{}, {}, matrices), PoseStatus::ok);
  EXPECT_EQ(evaluate_local_pose(Rig{}, {}, {}), PoseStatus::ok);
  EXPECT_EQ(local_to_model(Rig{}, {}, {}), PoseStatus::ok);
  RawAsset sprites;
  sprites.clips = {{"a"}, {"b"}, {"c"}};
  EXPECT_EQ(evaluate_pose(Subject{sprites}.rig, mix, matrices), PoseStatus::ok);
  EXPECT_EQ(evaluate_morphs(Subject{sprites}.rig, mix, {}), PoseStatus::ok);
  EXPECT_EQ(matrices[0], untouched);
}

TEST_F(Output, AMorphIsFoundByItsName) {
  EXPECT_EQ(subject.rig.find_morph("m3"), 3U);
  EXPECT_EQ(subject.rig.find_morph("face"), std::nullopt);
}

TEST_F(Output, ShortSpansAreRefused) {
  const auto too_few = std::span{matrices}.first(joints - 1);
  std::vector<Transform> local(joints - 1);
  std::vector<float> weights(joints - 1);
  EXPECT_EQ(evaluate_pose(subject.rig, mix, too_few), PoseStatus::short_span);
  EXPECT_EQ(evaluate_skinning(subject.rig, mix, 0, too_few), PoseStatus::short_span);
  EXPECT_EQ(evaluate_local_pose(subject.rig, mix, local), PoseStatus::short_span);
  EXPECT_EQ(evaluate_morphs(subject.rig, mix, weights), PoseStatus::short_span);
  EXPECT_EQ(local_to_model(subject.rig, local, matrices), PoseStatus::short_span);
  EXPECT_EQ(blend_frame(subject.rig, "clip1", 0, 0, local), PoseStatus::short_span);
  EXPECT_EQ(evaluate_skinning(subject.rig, mix, 1, matrices), PoseStatus::unknown_skin);

  const LayerStyle style{.mask = {1, 1}};
  layer.style = &style;
  expect_refused(PoseStatus::short_span);
}

TEST_F(Output, APlayOfAnotherRigIsRefused) {
  const CutPlay foreign{play(4, 0)};
  const Cut cut{{&foreign, 1}};
  layer.cuts = {&cut, 1};
  expect_refused(PoseStatus::unknown_clip);
  layer.cuts = {};
  plays[1].curves = 4;
  expect_refused(PoseStatus::unknown_clip);
}

TEST_F(Output, NumbersThatAreNotFiniteAreRefused) {
  for (float* number : {&plays[0].time, &plays[1].weight, &layer.weight}) {
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity()}) {
      const float good = std::exchange(*number, bad);
      expect_refused(PoseStatus::bad_number);
      *number = good;
    }
  }
}

TEST_F(Output, ThreadsShareALargeRig) {
  const Subject large = make(200);
  std::array<int, 3> matches{};
  {
    std::vector<std::jthread> threads;
    for (std::uint32_t clip = 0; clip < matches.size(); ++clip) {
      const Play own = play(clip, 0.5F);
      threads.emplace_back([&, own, expected = large.matrices({{Layer{{&own, 1}}}})] {
        for (int i = 0; i < 100; ++i) {
          matches[own.curves] += large.matrices({{Layer{{&own, 1}}}}) == expected ? 1 : 0;
        }
      });
    }
  }
  EXPECT_EQ(matches, (std::array{100, 100, 100}));
}

TEST(BlendFrame, MovesOnlyWhatTheClipAnimatesByThePercentage) {
  RawAsset asset = chain(2);
  add_clip(asset, "walk",
           {curve(0, Channel::translation, {glm::vec4{0}, glm::vec4{4}, glm::vec4{16}})});
  add_clip(asset, "wave", {curve(1, Channel::rotation, {turned(0), turned(160)})});
  const Subject subject{asset};
  std::vector<Transform> pose = subject.local({});
  pose[1].translation.y = 9;

  ASSERT_EQ(blend_frame(subject.rig, "walk", 75, 100, pose), PoseStatus::ok);
  EXPECT_EQ(pose[0].translation, glm::vec3{10});
  ASSERT_EQ(blend_frame(subject.rig, "walk", 0, 25, pose), PoseStatus::ok);
  ASSERT_EQ(blend_frame(subject.rig, "wave", 50, 25, pose), PoseStatus::ok);
  EXPECT_EQ(pose[0].translation, glm::vec3{7.5F});
  EXPECT_EQ(pose[1].translation, (glm::vec3{1, 9, 0}));
  EXPECT_NEAR(glm::degrees(glm::angle(pose[1].rotation)), 20, 0.01);

  EXPECT_EQ(blend_frame(subject.rig, "run", 0, 50, pose), PoseStatus::unknown_clip);
  EXPECT_EQ(blend_frame(subject.rig, "walk", 101, 50, pose), PoseStatus::bad_number);
  EXPECT_EQ(blend_frame(subject.rig, "walk", 50, -1, pose), PoseStatus::bad_number);
  EXPECT_EQ(pose[0].translation, glm::vec3{7.5F});
}

}  // namespace
}  // namespace segue::test
