#include <segue/plugins/assimp.hpp>

#include <fmt/core.h>

#include "checks.hpp"

namespace segue::test {
namespace {

using testing::HasSubstr;

Result<RawAsset> import_dae(std::string_view bytes) {
  return import_bytes(assimp_importer(), "door.dae", bytes);
}

struct Keys {
  std::string target;
  std::string times;
  std::string values;
  std::string interpolation = "LINEAR";
  std::string in_tangents;
  std::string out_tangents;
};

std::string animation(const std::string& id, const Keys& keys) {
  return fmt::format(R"(<animation id="{0}">
<source id="{0}-t"><float_array>{2}</float_array></source>
<source id="{0}-v"><float_array>{3}</float_array></source>
<source id="{0}-i"><Name_array>{4}</Name_array></source>
<source id="{0}-in"><float_array>{5}</float_array></source>
<source id="{0}-out"><float_array>{6}</float_array></source>
<sampler id="{0}-s"><input semantic="INPUT" source="#{0}-t"/>
<input semantic="OUTPUT" source="#{0}-v"/><input semantic="INTERPOLATION" source="#{0}-i"/>
<input semantic="IN_TANGENT" source="#{0}-in"/><input semantic="OUT_TANGENT" source="#{0}-out"/>
</sampler><channel source="#{0}-s" target="{1}"/></animation>)",
                     id, keys.target, keys.times, keys.values, keys.interpolation, keys.in_tangents,
                     keys.out_tangents);
}

std::string collada(const std::string& animations, const std::string& more = "") {
  return R"(<COLLADA version="1.4.1">)" + more + "<library_animations>" + animations +
         R"(</library_animations><library_visual_scenes><visual_scene id="scene">
<node id="a" name="Door"><translate sid="move">0 0 1</translate><rotate sid="turn">0 0 1 0</rotate>
  <instance_geometry url="#mesh"/>
  <node id="b" name="Knob"><matrix sid="m">1 0 0 2  0 1 0 0  0 0 1 0  0 0 0 1</matrix></node>
</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";
}

RawAsset animated(const Keys& keys) { return valid(import_dae(collada(animation("one", keys)))); }

TEST(Collada, ConvertsToMetresWithYUp) {
  const RawAsset asset =
      valid(import_dae(collada(animation("one", {"a/move.Y", "0 1", "0 -4"}),
                               R"(<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>)")));
  EXPECT_TRUE(is_near(position(asset, "Knob", 1), {1, 0.5F, 2}));
  EXPECT_EQ(asset.clips[0].alias, "door");
}

TEST(Collada, TurnsAllTheWayBetweenTwoKeys) {
  EXPECT_TRUE(is_near(position(animated({"a/turn.ANGLE", "0 8", "0 720"}), "Knob", 1), {0, 2, 1}));
}

TEST(Collada, AMatrixTurnsRatherThanShrinks) {
  const RawAsset asset = animated(
      {"b/m", "0 3", "1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1   0 -1 0 6  1 0 0 0  0 0 1 0  0 0 0 1"});
  EXPECT_TRUE(is_near(position(asset, "Knob", 1, {2, 0, 0}), {3.73205F, 1, 1}));
  EXPECT_TRUE(is_near(position(animated({"b/m(3)(1)", "0 1", "0 5"}), "Knob", 1), {2, 5, 1}));
}

TEST(Collada, KeepsStepsAndCurves) {
  const auto x_at = [](const Keys& keys, double time) {
    return position(animated(keys), "Door", time).x;
  };
  EXPECT_EQ(x_at({"a/move.X", "0 1", "1 2", "STEP STEP"}, 0.9999), 1);
  EXPECT_NEAR(x_at({"a/move.X", "0 1", "0 1", "BEZIER", "0 0 0.8 1", "0.8 0 1 1"}, 0.725), 0.5,
              1e-4);
  EXPECT_NEAR(x_at({"a/move.X", "0 2", "0 0", "HERMITE", "0 -4", "8 0"}, 1), 1.5, 1e-4);
}

TEST(Collada, AnimationsPlayTogetherUnlessTheyVieForATarget) {
  const std::string slide = animation("slide", {"a/move.X", "0 1", "0 1"});
  const RawAsset both =
      valid(import_dae(collada(slide + animation("lift", {"a/move.Y", "0 2", "0 2"}))));
  ASSERT_EQ(both.clips.size(), 1);
  EXPECT_TRUE(is_near(position(both, "Door", 2), {1, 2, 1}));
  const RawAsset rivals =
      valid(import_dae(collada(slide + animation("back", {"a/move.X", "0 3", "1 0"}))));
  EXPECT_EQ(clip_named(rivals, "back").duration, 3);
}

TEST(Collada, AClipIsItsRangeOfItsAnimations) {
  const RawAsset asset = valid(import_dae(
      collada(animation("all", {"a/move.X", "0 10", "0 10"}), R"(<library_animation_clips>
<animation_clip name="open" start="2" end="5"><instance_animation url="#all"/></animation_clip>
</library_animation_clips>)")));
  EXPECT_EQ(clip_named(asset, "open").duration, 3);
  EXPECT_NEAR(position(asset, "Door", 1).x, 3, 1e-5);
}

TEST(Collada, ReadsMorphsAndTheirWeights) {
  const RawAsset asset =
      valid(import_dae(collada(animation("one", {"weights(1)", "0 2", "0 1"}), R"(
<library_geometries><geometry id="mesh"/><geometry id="g1" name="dent"/><geometry id="g2" name="bulge"/>
</library_geometries><library_controllers><controller id="c"><morph source="#mesh">
<source id="shapes"><IDREF_array id="s" count="2">g1 g2</IDREF_array></source>
<source id="weights"><float_array id="w" count="2">0.25 0</float_array></source>
<targets><input semantic="MORPH_TARGET" source="#shapes"/>
<input semantic="MORPH_WEIGHT" source="#weights"/></targets></morph></controller></library_controllers>)")));
  EXPECT_EQ(asset.morphs.at(0).node, "Door");
  EXPECT_FLOAT_EQ(morph_weight(asset, "dent", 1), 0.25F);
  EXPECT_FLOAT_EQ(morph_weight(asset, "bulge", 1), 0.5F);
}

TEST(Collada, SaysWhatItCannotPlay) {
  EXPECT_THAT(problems(animated({"a/move.X", "0 1", "0 1", "BSPLINE"})),
              HasSubstr("played as linear: \"BSPLINE\""));
  EXPECT_THAT(problems(animated({"lamp/color.R", "0 1", "0 1"})),
              HasSubstr("left out: \"lamp/color.R\""));
  EXPECT_THAT(problems(animated({"b/m(1)(0)", "0 1", "0 1"})),
              HasSubstr("shear is left out for: \"Knob\""));
}

TEST(Collada, SurvivesDamage) {
  const std::string bytes = collada(animation("one", {"a/turn.ANGLE", "0 1", "0 90"}));
  expect_survives_damage(import_dae, bytes, 100);
  expect_refuses_cuts(import_dae, bytes, 20);
}

TEST(Collada, ReadsTheTestModels) {
  SKIP_WITHOUT(test_models);
  const auto folder = std::filesystem::path{test_models} / "Collada";
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    if (entry.path().extension() != ".dae" && entry.path().extension() != ".DAE") continue;
    EXPECT_EQ(problems(import_file(assimp_importer(), entry.path())), "");
  }
  const RawAsset clips = import_file(assimp_importer(), folder / "library_animation_clips.dae");
  EXPECT_NEAR(clip_named(clips, "bend").duration, 14 / 24.0, 1e-9);
  EXPECT_EQ(clips.skins.at(0).joints.size(), 4);  // The fifth moves no vertex.
}

}  // namespace
}  // namespace segue::test
