#include <segue/plugins/spine.hpp>

#include "checks.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::FloatEq;
using testing::HasSubstr;

Result<RawAsset> import_spine(std::string_view bytes) {
  return import_bytes(spine_importer(), "boy.json", bytes);
}

constexpr const char* boy = R"({"skeleton": {"spine": "4.2.11"}, "animations": {
  "walk": {"bones": {"time": {"rotate": [{"value": 9, "curve": [7, 7, 7, 7]}, {"time": 1.5}]}},
           "attachments": {"default": {"slot": {"mesh": {"deform": [{"time": 2}]}}}},
           "events": [{"name": "step"}, {"name": "step", "time": 0.5}]},
  "run": {"drawOrder": [{"time": 0.75, "offsets": [{"slot": "a", "offset": 2}]}]},
  "aim": {"events": [{"name": "ready"}]}}})";

std::vector<SpinePlay> calls(Playing& playing) {
  std::vector<SpinePlay> plays(1);
  spine_plays(playing.clips, playing.mix(), plays);
  return plays;
}

TEST(Spine, AnAnimationLastsUntilItsLastKeyOfAnyKind) {
  const RawAsset asset = valid(import_spine(boy));
  EXPECT_EQ(clip_named(asset, "walk").duration, 2);
  EXPECT_EQ(clip_named(asset, "run").duration, 0.75);
  EXPECT_EQ(clip_named(asset, "aim").duration, 0);
}

TEST(Spine, EventsBecomePhases) {
  const RawAsset asset = valid(import_spine(boy));
  EXPECT_THAT(asset.clips[0].events,
              ElementsAre(FieldsAre("step", 0, -1), FieldsAre("step", 0.25, -1)));
  EXPECT_THAT(asset.clips[2].events, ElementsAre(FieldsAre("ready", 0, -1)));
}

TEST(Spine, CallsMadeInOrderGiveTheWeightsOfTheMix) {
  Playing playing{valid(import_spine(boy))};
  playing.layer({play(0, 1, 0.2F), play(1, 0.5F, 0.3F), play(2, 0, 0.5F)});
  EXPECT_THAT(calls(playing), ElementsAre(FieldsAre("walk", 1, 1, false),
                                          FieldsAre("run", 0.5, FloatEq(0.6F), false),
                                          FieldsAre("aim", 0, FloatEq(0.5F), false)));
}

TEST(Spine, AnUpperLayerCoversOnlyItsOwnShareOrAdds) {
  const LayerStyle adding{.mode = LayerMode::add, .rate = 0.5F};
  Playing playing{valid(import_spine(boy))};
  playing.layer({play(0, 0, 0.5F), play(1, 0, 0.5F)}, 0.5F).layer({play(2, 0, 1)}, 0.5F, &adding);
  EXPECT_THAT(calls(playing), ElementsAre(FieldsAre("walk", 0, FloatEq(1 / 3.0F), false),
                                          FieldsAre("run", 0, FloatEq(0.25F), false),
                                          FieldsAre("aim", 0, FloatEq(0.25F), true)));
}

TEST(Spine, RefusesAnUnknownVersionByName) {
  EXPECT_THAT(problems(import_spine(R"({"skeleton": {"spine": "5.0.1"}})")),
              HasSubstr("error[unsupported]: this is Spine 5.0.1"));
}

TEST(Spine, SurvivesDamage) {
  expect_survives_damage(import_spine, boy, 1000);
  expect_refuses_cuts(import_spine, boy, 50);
}

TEST(Spine, ReadsRealExportsOfBothVersions) {
  SKIP_WITHOUT(assets_folder());
  for (const char* name :
       {"spineboy-ess-3.8.json", "spineboy-ess-4.2.json", "spineboy-pro-4.2.json"}) {
    const RawAsset asset = import_file(spine_importer(), assets_folder() / "spine" / name);
    EXPECT_NEAR(clip_named(asset, "death").duration, 4.9333, 1e-4) << name;
    ASSERT_EQ(clip_named(asset, "run").events.size(), 2) << name;
    EXPECT_EQ(clip_named(asset, "run").events[0].name, "footstep");
  }
}

}  // namespace
}  // namespace segue::test
