#include <segue/plugins/md2.hpp>

#include <array>

#include "checks.hpp"
#include "samples/md2_file.hpp"

namespace segue::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

Result<RawAsset> import_md2(std::string_view bytes) {
  return import_bytes(md2_importer(), "ogre.md2", bytes);
}

auto is_frame(double frame, int next_frame) {
  return testing::FieldsAre(DoubleNear(frame, 1e-5), next_frame);
}

class Md2 : public testing::Test {
 protected:
  [[nodiscard]] VertexFrame frame_of(std::initializer_list<Play> plays) const {
    Playing playing{asset};
    return vertex_frame(playing.clips, playing.layer(plays).mix()).value();
  }

  std::string bytes = md2_file({{"walk", 8}, {"stand", 4}, {"die", 1}});
  RawAsset asset = valid(import_md2(bytes));
  const FrameTrack& walk = asset.clips[0].frames;
  const FrameTrack& stand = asset.clips[1].frames;
};

TEST_F(Md2, FramesThatShareAStemAreOneClip) {
  ASSERT_EQ(asset.clips.size(), 3);
  EXPECT_DOUBLE_EQ(clip_named(asset, "walk").duration, 0.8);
  EXPECT_THAT(clip_named(asset, "stand").frames.frames, ElementsAre(9, 12));
}

TEST_F(Md2, ACycleLeadsBackToItsFirstFrame) {
  EXPECT_THAT(scene_frame(stand, 50, true), is_frame(11, 12));
  EXPECT_THAT(scene_frame(stand, 87.5, true), is_frame(12.5, 9));
  EXPECT_THAT(scene_frame(stand, 100, true), is_frame(9, 10));
}

TEST_F(Md2, AOneShotEndsOnItsLastFrame) {
  EXPECT_THAT(scene_frame(stand, 50, false), is_frame(10.5, 11));
  EXPECT_THAT(scene_frame(stand, 100, false), is_frame(12, 12));
  EXPECT_THAT(scene_frame(asset.clips[2].frames, 60, false), is_frame(13, 13));
}

TEST_F(Md2, HalfAWalkBlendedAQuarterTowardStandIsFiveAndAQuarterThenNine) {
  EXPECT_THAT(blend_frames(scene_frame(walk, 50, true), scene_frame(stand, 0, true), 25),
              is_frame(5.25, 9));
  EXPECT_THAT(frame_of({play(0, 0.4F, 0.75F, true), play(1, 0, 0.25F, true)}), is_frame(5.25, 9));
}

TEST_F(Md2, TheSourceSnapsToItsNearestFrameAndTheTargetDown) {
  EXPECT_THAT(blend_frames({5.5, 6}, {10.9, 11}, 25), is_frame(5.25, 10));
  EXPECT_THAT(blend_frames({8.6, 1}, {10.9, 11}, 25), is_frame(1.25, 10));
}

TEST_F(Md2, AFullBlendIsTheTarget) {
  EXPECT_THAT(blend_frames({5, 6}, {10.5, 11}, 100), is_frame(10.5, 11));
}

TEST_F(Md2, ATargetExactlyOnAFrameIsNotSnappedToTheOneBefore) {
  EXPECT_THAT(frame_of({play(1, 0, 0.25F), play(0, 0.7F, 0.75F, true)}), is_frame(9.75, 8));
}

TEST_F(Md2, OnlyTheTwoHeaviestPlaysCount) {
  EXPECT_THAT(frame_of({play(2, 0, 0.2F), play(0, 0, 0.3F), play(1, 0, 0.5F)}), is_frame(1.625, 9));
  EXPECT_THAT(frame_of({play(0, 0.75F, 1, true), play(1, 0, 0)}), is_frame(8.5, 1));
}

TEST_F(Md2, BlendsVertexPositionsWithYUp) {
  const VertexModel model = read_md2(bytes, "ogre.md2").value();
  std::array<glm::vec3, 3> positions{};
  blend_vertices(model, {5.25, 9}, positions);
  EXPECT_TRUE(is_near(positions[1], {6, 3, -2}));
  EXPECT_TRUE(is_near(positions[2], {0, 0, 0}));
  blend_vertices(model, {99.5, -1}, positions);
  EXPECT_TRUE(is_near(positions[0], {7, 3, 0}));
}

TEST_F(Md2, SurvivesASceneWithNoFrames) {
  const Clip clip{.frames = {.format = md2_importer().name}};
  const Play play{.weight = 1};
  const Layer layer{{&play, 1}};
  EXPECT_EQ(vertex_frame({&clip, 1}, {{&layer, 1}}).value().frame, VertexFrame{}.frame);
}

TEST_F(Md2, SurvivesDamage) {
  const auto import_with_vertices = [](std::string_view damaged) {
    Result<RawAsset> scenes = import_md2(damaged);
    EXPECT_EQ(read_md2(damaged, "ogre.md2").has_value(), scenes.has_value());
    return scenes;
  };
  expect_survives_damage(import_with_vertices, bytes, 2000);
  expect_refuses_cuts(import_with_vertices, bytes, bytes.size());
  EXPECT_THAT(problems(import_md2(bytes.substr(0, 100))), HasSubstr("ends too soon"));
}

TEST_F(Md2, ReadsRealModels) {
  SKIP_WITHOUT(test_models);
  for (const char* name : {"MD2/faerie.md2", "MD2/sydney.md2"}) {
    const auto path = std::filesystem::path{test_models} / name;
    EXPECT_THAT(clip_named(import_file(md2_importer(), path), "run").frames.frames,
                ElementsAre(41, 46));
    EXPECT_EQ(read_md2(bytes_of(path), name).value().frame_names.size(), 198);
  }
}

}  // namespace
}  // namespace segue::test
