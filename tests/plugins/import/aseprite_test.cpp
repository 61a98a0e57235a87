#include <segue/plugins/aseprite.hpp>

#include "checks.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<RawAsset> import_sheet(std::string_view bytes) {
  return import_bytes(aseprite_importer(), "hero.json", bytes);
}

std::string sheet(const std::string& tags) {
  return R"({"frames": [{"duration": 100}, {"duration": 200}, {"duration": 400}, {"duration": 100}],
"meta": {"frameTags": [)" +
         tags + "]}}";
}

RawClip tag(const std::string& fields) {
  return valid(import_sheet(sheet(R"({"name": "t", "from": 1, "to": 3, )" + fields + "}")))
      .clips[0];
}

TEST(Aseprite, ShowsEachFrameForItsOwnDuration) {
  const RawClip clip = tag(R"("direction": "forward")");
  EXPECT_DOUBLE_EQ(clip.duration, 0.7);
  EXPECT_EQ(frame_at(clip.frames, 0.199F), 1);
  EXPECT_EQ(frame_at(clip.frames, 0.2F), 2);
  EXPECT_EQ(frame_at(clip.frames, 0.6F), 3);
  EXPECT_EQ(frame_at(clip.frames, 0.7F), 3);
}

TEST(Aseprite, ReachesAFrameWhoseTimeRoundsDownAsAFloat) {
  EXPECT_EQ(frame_at(valid(import_sheet(sheet(""))).clips[0].frames, 0.7F), 3);
}

TEST(Aseprite, PlaysEveryDirection) {
  EXPECT_THAT(tag(R"("direction": "reverse")").frames.frames, ElementsAre(3, 2, 1));
  EXPECT_THAT(tag(R"("direction": "pingpong_reverse")").frames.frames, ElementsAre(3, 2, 1, 2, 3));
  const RawClip there_and_back = tag(R"("direction": "pingpong")");
  EXPECT_THAT(there_and_back.frames.frames, ElementsAre(1, 2, 3, 2, 1));
  EXPECT_DOUBLE_EQ(there_and_back.duration, 1.1);
}

TEST(Aseprite, RepeatsATagAndCountsEachWayOfAPingPong) {
  EXPECT_THAT(tag(R"("repeat": "2")").frames.frames, ElementsAre(1, 2, 3, 1, 2, 3));
  EXPECT_THAT(tag(R"("repeat": "3", "direction": "pingpong")").frames.frames,
              ElementsAre(1, 2, 3, 2, 1, 2, 3));
}

TEST(Aseprite, ASheetWithoutTagsIsOneClipNamedAfterTheFile) {
  const RawAsset asset = valid(
      import_sheet(R"({"frames": {"b": {"duration": 50}, "a": {"duration": 70}}, "meta": {}})"));
  EXPECT_THAT(clip_named(asset, "hero").frames.times, ElementsAre(0, 0.05));
}

TEST(Aseprite, ShowsThePlayThatShowsMostThroughTheLayers) {
  const RawAsset asset =
      valid(import_sheet(sheet(R"({"from": 0, "to": 1}, {"from": 2, "to": 3})")));
  const auto shown = [](Playing& playing) { return sprite_frame(playing.clips, playing.mix()); };
  EXPECT_EQ(shown(Playing{asset}.layer({play(0, 0.15F, 0.6F), play(1, 0, 0.4F)})), 1);
  EXPECT_EQ(shown(Playing{asset}.layer({play(0, 0.15F, 0.5F), play(1, 0, 0.5F)})), 2);
  EXPECT_EQ(shown(Playing{asset}.layer({play(0, 0, 1)}).layer({play(1, 0, 1)}, 0.6F)), 2);
  EXPECT_EQ(shown(Playing{asset}.layer({play(0, 0, 1)}).layer({play(1, 0, 1)}, 0.4F)), 0);
  Playing other{asset};
  other.clips[0].frames.format = "Lottie";
  EXPECT_EQ(shown(other.layer({play(0, 0, 1)})), std::nullopt);
}

TEST(Aseprite, NamesThePlaceOfABadTag) {
  EXPECT_EQ(problems(import_sheet(sheet(R"({"from": 0, "to": 4})"))),
            "hero.json:2:42: error[invalid-asset]: there is no frame 4; the sheet has 4\n");
  EXPECT_THAT(problems(import_sheet(sheet(R"({"from": 0, "to": 1, "direction": "up"})"))),
              HasSubstr("unknown direction \"up\""));
}

TEST(Aseprite, KnowsItsFilesByAnOuterKey) {
  const auto recognises = aseprite_importer().recognises;
  EXPECT_TRUE(recognises(sheet("").substr(0, 20)));
  EXPECT_FALSE(recognises(R"({"nm": "frames", "a\"": "}", "slots": {"frames": 1}})"));
}

TEST(Aseprite, SurvivesDamage) {
  const std::string bytes =
      sheet(R"({"name": "a", "from": 0, "to": 3, "direction": "pingpong", "repeat": "2"})");
  expect_survives_damage(import_sheet, bytes, 1000);
  expect_refuses_cuts(import_sheet, bytes, 50);
}

TEST(Aseprite, ReadsRealSheets) {
  SKIP_WITHOUT(assets_folder());
  const auto read = [](const char* name) {
    return import_file(aseprite_importer(), assets_folder() / "aseprite" / name);
  };
  EXPECT_EQ(read("man.json").clips.size(), 8);
  EXPECT_DOUBLE_EQ(clip_named(read("16x16Deliveryman.json"), "idle").duration, 1.05);
  EXPECT_THAT(clip_named(read("countAndColours.json"), "PingPong").frames.frames,
              ElementsAre(15, 16, 17, 18, 17, 16, 15));
}

}  // namespace
}  // namespace segue::test
