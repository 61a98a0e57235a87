#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "pose/plain_pose.hpp"
#include "pose/rigs.hpp"

namespace segue::test {
namespace {

/// Up to three layers of random plays and styles.
class RandomLayers {
 public:
  RandomLayers(std::mt19937& random, const Rig& rig) : random_{random} {
    for (std::size_t i = 0, count = 1 + random() % 3; i < count; ++i) {
      for (auto plays = random() % 4; plays > 0; --plays) {
        plays_[i].push_back(play(random() % 4, share(), share()));
      }
      styles_[i] = {mode(), static_cast<LayerReference>(random() % 2), coin(), share()};
      if (coin()) fill(styles_[i].mask, rig.joint_count(), [&] { return share(); });
      if (coin()) fill(styles_[i].joint_modes, rig.joint_count(), [&] { return mode(); });
      if (coin()) fill(styles_[i].morph_modes, rig.morphs().size(), [&] { return mode(); });
      layers.push_back({plays_[i], {}, coin() ? &styles_[i] : nullptr, share(), share()});
    }
  }

  std::vector<Layer> layers;

 private:
  bool coin() { return random_() % 2 == 0; }
  LayerMode mode() { return static_cast<LayerMode>(random_() % 4); }

  /// Often exactly 0 or 1, which the kernels treat apart.
  float share() { return std::clamp(static_cast<float>(random_() % 2000) / 1000 - 0.2F, 0.F, 1.F); }

  /// In runs, as the joints of a limb are.
  template <class T, class Draw>
  void fill(std::vector<T>& list, std::size_t size, Draw draw) {
    while (list.size() < size) {
      list.resize(std::min(size, list.size() + 1 + random_() % 24), draw());
    }
    list.shrink_to_fit();
  }

  std::mt19937& random_;
  std::array<std::vector<Play>, 3> plays_;
  std::array<LayerStyle, 3> styles_;
};

void expect_plain_result(const Subject& subject, std::span<const Layer> layers) {
  const PlainPose plain = plain_pose(subject.asset, layers);
  const auto expected = plain_matrices(subject.asset, plain.joints);
  const auto matrices = subject.matrices(layers);
  ASSERT_LE(worst_distance(expected, matrices), 5e-4F * std::max(1.0F, rest_extent(subject.asset)));
  ASSERT_LE(worst_axis(expected, matrices), 1e-3F);
  ASSERT_LE(worst_axis(matrices, plain_matrices(subject.asset, subject.local(layers))), 1e-5F);
  ASSERT_LE(worst_difference(plain.morphs, subject.morphs(layers)), 3e-4F);
}

TEST(InstructionSets, EachAgreesWithAPlainEvaluationOfRandomLayers) {
  for (const int joints : {1, 5, 16, 17, 43, 180}) {
    std::mt19937 random(joints);
    const Subject subject{random_asset(random, joints)};
    for (const std::int64_t set : instruction_sets()) {
      const HeldTo held{set};
      for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(testing::Message{} << pose_instruction_set() << ", " << joints
                                        << " joints, round " << round);
        ASSERT_NO_FATAL_FAILURE(
            expect_plain_result(subject, RandomLayers{random, subject.rig}.layers));
      }
    }
  }
}

TEST(InstructionSets, TheWidestThatTheProcessorHasIsChosen) {
  const auto sets = instruction_sets();
  EXPECT_EQ(pose_instruction_set(), hwy::TargetName(sets.front()));
  for (const std::int64_t set : {HWY_AVX3, HWY_AVX2, HWY_SSE4, HWY_NEON}) {
    if ((hwy::SupportedTargets() & set) != 0) {
      EXPECT_THAT(sets, testing::Contains(set));
    }
  }
}

}  // namespace
}  // namespace segue::test
