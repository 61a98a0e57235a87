#include <segue/plugins/assimp.hpp>

#include <cmath>

#include "checks.hpp"

namespace segue::test {
namespace {

using testing::HasSubstr;

Result<RawAsset> import_bvh(std::string_view bytes) {
  return import_bytes(assimp_importer(), "wave.BVH", bytes);
}

constexpr std::string_view wave = R"(HIERARCHY
ROOT hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT arm
  {
    OFFSET 2 0 0
    CHANNELS 3 Xrotation Zrotation Yrotation
    End Site
    {
      OFFSET 1 0 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.5
0 10 0  0 0 0   0 0 0
4 10 0  90 0 0  0 0 0
0 10 0  0 0 0   90 90 0)";

std::string wave_with(std::string_view from, std::string_view to) {
  return std::string{wave}.replace(wave.find(from), from.size(), to);
}

TEST(Bvh, PlaysChannelsInTheirOwnOrder) {
  const RawAsset asset = valid(import_bvh(wave));
  EXPECT_EQ(clip_named(asset, "Motion").alias, "wave");
  EXPECT_EQ(asset.clips[0].duration, 1);
  EXPECT_TRUE(
      is_near(position(asset, "arm", 0.25), {2 + std::sqrt(2.0F), 10 + std::sqrt(2.0F), 0}));
  EXPECT_TRUE(is_near(position(asset, "EndSite_arm", 1), {2, 10, 1}));
  EXPECT_EQ(find_curve(asset, "arm", Channel::translation), nullptr);
}

TEST(Bvh, TellsApartJointsOfOneName) {
  EXPECT_EQ(valid(import_bvh(wave_with("JOINT arm", "JOINT hips"))).clips[0].curves.back().target,
            1);
}

TEST(Bvh, ReadsPastAByteOrderMark) {
  EXPECT_EQ(valid(import_bvh("\xEF\xBB\xBF" + std::string{wave})).clips.size(), 1);
}

TEST(Bvh, AFileWithoutFramesIsARig) {
  EXPECT_TRUE(valid(import_bvh(wave_with("Frames: 3", "Frames: 0"))).clips.empty());
}

TEST(Bvh, NamesWhatIsWrong) {
  EXPECT_THAT(problems(import_bvh(wave_with("3 Xrotation", "3 Xposition"))),
              HasSubstr("error[unsupported]: joint \"arm\" has position channels"));
  EXPECT_THAT(problems(import_bvh(wave_with("OFFSET 2", "OFSET 2"))),
              HasSubstr("wave.BVH: error[invalid-asset]: line 8 - Unknown keyword \"OFSET\""));
  EXPECT_THAT(problems(import_bvh(wave_with("0.5", "0"))), HasSubstr("frame time must be above 0"));
}

TEST(Bvh, OutlivesFilesThatWouldExhaustAssimp) {
  std::string deep = "HIERARCHY ROOT a {";
  for (int depth = 0; depth < 200'000; ++depth) deep += " JOINT a {";
  EXPECT_FALSE(import_bvh(deep));
  EXPECT_THAT(problems(import_bvh(wave_with("Frames: 3", "Frames: 4000000000"))),
              HasSubstr("cannot hold 4000000000 frames"));
}

TEST(Bvh, SurvivesDamage) {
  expect_survives_damage(import_bvh, std::string{wave}, 100);
  expect_refuses_cuts(import_bvh, wave, 30);
}

TEST(Bvh, ReadsTheTestModels) {
  SKIP_WITHOUT(test_models);
  for (const auto& [name, seconds] :
       {std::pair{"01_01.bvh", 22.925}, {"01_03.bvh", 37.583}, {"Boxing_Toes.bvh", 30.68}}) {
    const auto path = std::filesystem::path{test_models} / "BVH" / name;
    EXPECT_NEAR(import_file(assimp_importer(), path).clips.at(0).duration, seconds, 1e-3);
  }
}

// The positions are those that three.js computes.
TEST(Bvh, RealCapturesAgreeWithAnotherReader) {
  SKIP_WITHOUT(assets_folder());
  const RawAsset walk = import_file(assimp_importer(), assets_folder() / "bvh/cmu_02_01_walk.bvh");
  EXPECT_TRUE(is_near(position(walk, "LeftToeBase", 0.8041), {11.29984, 2.06154, -18.88028}));
  const RawAsset dance =
      import_file(assimp_importer(), assets_folder() / "bvh/cmu_05_06_dance.bvh");
  EXPECT_TRUE(is_near(position(dance, "RightHand", 2.193), {5.58779, 21.64485, -13.72242}));
}

}  // namespace
}  // namespace segue::test
