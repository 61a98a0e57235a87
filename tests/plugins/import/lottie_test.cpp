#include <segue/plugins/lottie.hpp>

#include "checks.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

Result<RawAsset> import_lottie(std::string_view bytes) {
  return import_bytes(lottie_importer(), "popup.json", bytes);
}

constexpr const char* popup = R"({"fr": 20, "ip": 10, "op": 50, "layers": [], "markers": [
  {"cm": "ding", "tm": 30, "dr": 0}, {"cm": "open", "tm": 10, "dr": 20},
  {"cm": "{\"name\": \"close\"}", "tm": 30, "dr": 99}, {"cm": "pop", "tm": 15}]})";

TEST(Lottie, RangesAndTheWholeAreClips) {
  const RawAsset asset = valid(import_lottie(popup));
  ASSERT_EQ(asset.clips.size(), 3);
  EXPECT_EQ(clip_named(asset, "popup").duration, 2);
  EXPECT_EQ(clip_named(asset, "open").duration, 1);
  EXPECT_EQ(clip_named(asset, "close").duration, 1);
}

TEST(Lottie, PointsAreEventsOfEveryClipThatHoldsThem) {
  const RawAsset asset = valid(import_lottie(popup));
  EXPECT_THAT(clip_named(asset, "popup").events,
              ElementsAre(FieldsAre("pop", 0.125, -1), FieldsAre("ding", 0.5, -1)));
  EXPECT_THAT(clip_named(asset, "close").events, ElementsAre(FieldsAre("ding", 0, -1)));
}

TEST(Lottie, GivesTheFrameWithItsFractionButNeverTheOutPoint) {
  const RawAsset asset = valid(import_lottie(popup));
  const auto frame = [&](std::uint32_t clip, float time) {
    Playing playing{asset};
    return lottie_frame(playing.clips, playing.layer({play(clip, time, 1)}).mix()).value();
  };
  EXPECT_NEAR(frame(0, 0.125F), 12.5, 1e-5);
  EXPECT_EQ(frame(0, 1), 30);
  EXPECT_NEAR(frame(1, 0.5F), 40, 1e-5);
  EXPECT_EQ(frame(1, 1), 49);
}

TEST(Lottie, NamesWhatIsWrong) {
  EXPECT_THAT(
      problems(import_lottie(R"({"fr": 9, "op": 9, "markers": [{"cm": "late", "tm": 20}]})")),
      HasSubstr("outside the animation's frames are left out: \"late\""));
  EXPECT_THAT(problems(import_lottie(R"({"fr": 0, "op": 9})")),
              HasSubstr(":1:8: error[invalid-asset]: the frame rate must be above 0"));
  EXPECT_THAT(problems(import_lottie(R"({"fr": 1e-9, "op": 9})")), HasSubstr("error[limit]"));
}

TEST(Lottie, SurvivesDamage) {
  expect_survives_damage(import_lottie, popup, 1000);
  expect_refuses_cuts(import_lottie, popup, 50);
}

TEST(Lottie, ReadsRealAnimations) {
  SKIP_WITHOUT(assets_folder());
  const auto read = [](const char* name) {
    return import_file(lottie_importer(), assets_folder() / "lottie" / name);
  };
  EXPECT_EQ(read("TwitterHeartButton.json").clips.at(0).events.size(), 4);
  EXPECT_DOUBLE_EQ(clip_named(read("dotlottie_markers.json"), "Marker_4").duration, 0.4);
  EXPECT_NEAR(clip_named(read("rlottie_marker.json"), "second").duration, 37 / 29.97, 1e-6);
}

}  // namespace
}  // namespace segue::test
