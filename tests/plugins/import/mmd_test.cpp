#include <segue/plugins/mmd.hpp>

#include <cmath>

#include <segue/graph/assemble.hpp>

#include "checks.hpp"
#include "samples/bytes.hpp"
#include "samples/mmd_files.hpp"

namespace segue::test {
namespace {

using testing::HasSubstr;

constexpr const char* knee_in_cp932 = "\x82\xD0\x82\xB4";
const glm::vec4 quarter_about_z{0, 0, std::sqrt(0.5F), std::sqrt(0.5F)};

Result<RawAsset> import_alone(std::string_view bytes) {
  return import_bytes(mmd_importer(), "dance.vmd", bytes);
}

Result<RawAsset> import_motion(std::string_view model, std::string_view motion) {
  const ReadFile read = [&](const std::filesystem::path&, std::size_t) {
    return std::string{model};
  };
  const RawAsset rig;
  return mmd_importer().read({"dance.vmd", motion, read, &rig, "model.pmx"});
}

RawAsset fitted(std::string_view model, std::string_view motion) {
  return valid(import_motion(model, motion));
}

std::string crouch(const std::vector<VmdValueKey>& switches = {}) {
  return vmd_file({{"hips", 0}, {"hips", 30, {0, -3, 0}}}, {}, switches);
}

TEST(Mmd, AModelIsARightHandedRigWithOneSkin) {
  for (const auto file : {pmx_file, pmd_file}) {
    const RawAsset rig = valid(import_alone(file(mmd_leg(), {{"smile"}})));
    EXPECT_TRUE(is_near(position(rig, "knee", 0), {0, 4, 0.2F}));
    EXPECT_TRUE(is_near(rig.skins.at(0).inverse_binds.at(2)[3], {0, -4, -0.2F}));
    ASSERT_EQ(rig.morphs.size(), 1);
    EXPECT_EQ(rig.morphs[0].name, "smile");
  }
}

TEST(Mmd, KeysAreSortedMirroredAndAddedToTheRestPose) {
  const glm::vec4 quarter_about_x{std::sqrt(0.5F), 0, 0, std::sqrt(0.5F)};
  const RawAsset asset =
      fitted(pmx_file({{"a", -1, {1, 0, 0}}}),
             vmd_file({{"a", 60, {9, 9, 9}}, {"a", 60, {0, 0, 2}, quarter_about_x}, {"a", 0}}));
  EXPECT_EQ(clip_named(asset, "dance").duration, 2);
  EXPECT_TRUE(is_near(position(asset, "a", 1), {1, 0, -1}));
  EXPECT_TRUE(is_near(position(asset, "a", 2, {0, 1, 0}), {1, 0, -3}));
}

TEST(Mmd, EachChannelEasesByTheBezierCurveOfTheLaterKey) {
  const RawAsset asset = valid(import_alone(
      vmd_file({{"a", 0},
                {.name = "a", .frame = 30, .position = {8, 8, 0}, .x_easing = {127, 0, 127, 0}}})));
  for (int step = 0; step < 90; ++step) {
    const double s = step / 100.0;
    const double time = 1 - std::pow(1 - s, 3);
    EXPECT_TRUE(is_near(position(asset, "a", time), glm::dvec3{8 * s * s * s, 8 * time, 0}, 1e-3F));
  }
}

TEST(Mmd, IkKeepsTheFootOnItsGoalAndBendsTheKneeForward) {
  std::vector<MmdBone> pmd_leg = mmd_leg();
  pmd_leg[2].name = knee_in_cp932;
  for (const std::string& model : {pmx_file(mmd_leg()), pmd_file(pmd_leg)}) {
    const RawAsset asset = fitted(model, crouch());
    for (int step = 20; step <= 100; ++step) {
      EXPECT_TRUE(is_near(position(asset, "ankle", step / 100.0), {0, 0, 0}, 2e-3F)) << step;
    }
    const float forward = std::sqrt(16.04F - 2.5F * 2.5F);
    EXPECT_TRUE(is_near(position(asset, asset.joints[2].name, 1), {0, 2.5F, forward}, 1e-3F));
  }
}

TEST(Mmd, IkStopsAfterTheModelsOwnNumberOfIterations) {
  std::vector<MmdBone> leg = mmd_leg();
  leg[4].iterations = 2;
  EXPECT_LT(position(fitted(pmx_file(leg), crouch()), "ankle", 1).y, -1);
}

TEST(Mmd, AKneeNeverBendsBackward) {
  std::vector<MmdBone> leg = mmd_leg();
  leg[2].position.z = 0.01F;
  EXPECT_GT(position(fitted(pmx_file(leg), crouch()), "knee", 1).z, 3);
}

TEST(Mmd, ASwitchTurnsIkOffAtItsOwnFrame) {
  const RawAsset asset = fitted(pmx_file(mmd_leg()), crouch({{"goal", 0, 1}, {"goal", 20, 0}}));
  EXPECT_TRUE(is_near(position(asset, "ankle", 20 / 30.0 - 1e-5), {0, 0, 0}, 1e-3F));
  EXPECT_TRUE(is_near(position(asset, "ankle", 20 / 30.0), {0, -2, 0}, 1e-3F));
}

TEST(Mmd, BonesThatNothingMovesHaveNoCurves) {
  std::vector<MmdBone> bones = mmd_leg();
  bones.push_back({"arm", 0});
  const std::string wave = vmd_file({{"arm", 0}, {"arm", 9, {1, 0, 0}}});
  EXPECT_EQ(fitted(pmx_file(bones), wave).clips[0].curves.size(), 2);
  EXPECT_EQ(fitted(pmx_file(bones), crouch({{"goal", 0, 0}})).clips[0].curves.size(), 2);
}

TEST(Mmd, ABoneWithOneKeyKeepsOneKeyUnlessSomethingElseMovesIt) {
  std::vector<MmdBone> bones = mmd_leg();
  bones.insert(bones.end(),
               {{"held"}, {"still"}, {.name = "twin", .inherits_from = 5, .share = 1}});
  const RawAsset asset = fitted(pmx_file(bones), vmd_file({{"hips", 0},
                                                           {"hips", 30, {0, -3, 0}},
                                                           {"knee", 0},
                                                           {"held", 7, {1, 0, 0}},
                                                           {"twin", 0},
                                                           {"still", 0},
                                                           {"still", 30}}));
  const auto keys = [&](const char* bone) {
    return find_curve(asset, bone, Channel::rotation)->times.size();
  };
  EXPECT_EQ(keys("held"), 1);
  EXPECT_EQ(keys("twin"), 1);
  EXPECT_EQ(keys("still"), 2);
  EXPECT_GT(keys("knee"), 1);
}

TEST(Mmd, ABoneInheritsAShareOfAnothersRotation) {
  for (const auto file : {pmx_file, pmd_file}) {
    const RawAsset asset =
        fitted(file({{"arm"}, {.name = "twist", .inherits_from = 0, .share = -0.5F}}, {}),
               vmd_file({{"arm", 0, {5, 0, 0}, quarter_about_z}}));
    EXPECT_TRUE(is_near(position(asset, "twist", 0, {std::sqrt(2.0F), 0, 0}), {1, -1, 0}));
  }
}

TEST(Mmd, ABoneInheritsTranslationInTheParentOrInTheModel) {
  const RawAsset asset =
      fitted(pmx_file({{"root"},
                       {"arm", 0, {0, 7, 0}},
                       {.name = "own", .inherits_from = 1, .share = 2, .inherit_flags = 0x200},
                       {.name = "whole", .inherits_from = 1, .share = 2, .inherit_flags = 0x280}}),
             vmd_file({{"root", 0, {1, 0, 0}}, {"arm", 0, {0, 1, 0}}}));
  EXPECT_TRUE(is_near(position(asset, "own", 0), {0, 2, 0}));
  EXPECT_TRUE(is_near(position(asset, "whole", 0), {2, 2, 0}));
}

TEST(Mmd, ALaterDeformLayerInheritsWhatIkHasDone) {
  std::vector<MmdBone> bones = mmd_leg();
  bones[4].layer = 1;
  bones.push_back(
      {.name = "early", .parent = 0, .position = {0, 8, 0}, .inherits_from = 1, .share = 1});
  bones.push_back(bones.back());
  bones.back().name = "late";
  bones.back().layer = 2;
  const RawAsset asset = fitted(pmx_file(bones), crouch());
  EXPECT_TRUE(is_near(position(asset, "early", 1, {0, -4, 0.2F}), {0, 1, 0.2F}));
  EXPECT_TRUE(
      is_near(position(asset, "late", 1, {0, -4, 0.2F}), position(asset, "knee", 1), 1e-3F));
}

TEST(Mmd, AGroupMorphAddsToItsMembersAndABoneMorphMovesBones) {
  const RawAsset asset =
      fitted(pmx_file({{"jaw"}}, {{"smile"},
                                  {.name = "open", .moves_bone = {{0, {0, -2, 0}}}},
                                  {"laugh", {{0, 0.5F}, {1, 1}}}}),
             vmd_file({}, {{"laugh", 0, 0}, {"laugh", 30, 1}, {"smile", 0, 0.25F}}));
  EXPECT_FLOAT_EQ(morph_weight(asset, "smile", 0.5), 0.5F);
  EXPECT_TRUE(is_near(position(asset, "jaw", 0.5), {0, -1, 0}));
}

TEST(Mmd, ANameCutInsideACharacterFindsItsBone) {
  std::string cut;
  for (int i = 0; i < 4; ++i) cut += knee_in_cp932;
  const RawAsset asset =
      fitted(pmx_file({{"ひざひざひざひざ先"}}), vmd_file({{cut, 0, {1, 0, 0}}}));
  EXPECT_EQ(asset.joints.size(), 1);
  EXPECT_TRUE(is_near(position(asset, "ひざひざひざひざ先", 0), {1, 0, 0}));
}

TEST(Mmd, BindingNamesTheBonesThatTheModelLacks) {
  const std::string model = pmx_file(mmd_leg());
  const auto bind = [&](const std::vector<VmdBoneKey>& keys) {
    return problems(assemble(
        {{"model.pmx", valid(import_alone(model))}, {"dance.vmd", fitted(model, vmd_file(keys))}}));
  };
  EXPECT_EQ(bind({{"hips"}}), "");
  EXPECT_THAT(bind({{"hips"}, {"tail"}}), HasSubstr("plays only in part: the rig has no \"tail\""));
  EXPECT_THAT(bind({{"tail"}}), HasSubstr("error[clip-does-not-fit]"));
}

TEST(Mmd, SaysWhatItCannotPlay) {
  EXPECT_THAT(problems(import_alone(pmx_file({{"head"}, {.name = "hair", .simulated = true}}))),
              HasSubstr("physics is left out, so these bones follow only their keys: \"hair\"\n"));
  EXPECT_THAT(problems(import_alone(crouch())),
              HasSubstr("warning[unsupported]: without its model"));
  EXPECT_THAT(problems(import_motion(crouch(), crouch())), HasSubstr("without its model"));
  EXPECT_THAT(problems(import_motion("glTF", crouch())), HasSubstr("needs a PMD or PMX model"));
  const std::string camera = crouch() + std::string{"\1\0\0\0", 4} + std::string(61, '\0');
  EXPECT_THAT(problems(import_motion(pmx_file(mmd_leg()), camera)), HasSubstr("\"camera keys\""));
}

TEST(Mmd, RefusesImpossibleFiles) {
  EXPECT_THAT(problems(import_alone(pmx_file({{"a", 1}, {"b", 0}}))),
              HasSubstr("its own ancestor"));
  EXPECT_THAT(problems(import_alone(pmd_file({{.name = "a", .effector = 7}}))),
              HasSubstr("an IK effector's bone is number 7, but there are 1"));
  EXPECT_THAT(problems(import_alone(vmd_file({{"a", 4'000'000'000}}))), HasSubstr("error[limit]"));
  EXPECT_THAT(
      problems(import_alone(crouch().replace(50, 4, "\xFF\xFF\xFF\xFF"))),
      HasSubstr("in the bone keys, at byte 54: the file ends too soon for 4294967295 items"));
}

TEST(Mmd, SurvivesDamage) {
  std::vector<MmdBone> bones = mmd_leg();
  bones.push_back({.name = "twist", .inherits_from = 1, .share = 0.5F});
  const std::vector<MmdMorph> morphs{
      {"a"}, {"b", {{0, 1}, {2, 1}}}, {.name = "c", .moves_bone = {{0, {0, 1, 0}}}}};
  const std::string motion =
      vmd_file({{"hips", 0}, {"hips", 2, {0, -0.1F, 0}}}, {{"b", 0, 1}}, {{"goal", 0, 1}});
  for (const auto file : {pmx_file, pmd_file}) {
    const std::string model = file(bones, morphs);
    expect_survives_damage([&](auto damaged) { return import_motion(damaged, motion); }, model,
                           300);
    expect_survives_damage([&](auto damaged) { return import_motion(model, damaged); }, motion,
                           150);
    expect_refuses_cuts(import_alone, model, model.size());
  }
  expect_refuses_cuts(import_alone, crouch(), crouch().size());
}

TEST(Mmd, RefusesAModelsNameThatIsTooLongToGiveToEachMorph) {
  const auto named = [](std::uint32_t size) {
    const std::string name = Bytes{}.put(size).data + std::string(size, 'm');
    return pmx_file({{"a"}}, {{"smile"}}).replace(17, 9, name);
  };
  EXPECT_EQ(problems(import_alone(named(1024))), "");
  EXPECT_THAT(problems(import_alone(named(1025))), HasSubstr("error[limit]: the model's name"));
}

// The positions are those that three.js computes. The bound is 0.05% of the rig's size.
TEST(Mmd, RealMotionsAgreeWithAnotherReader) {
  SKIP_WITHOUT(assets_folder());
  const auto file = [](const char* name) { return bytes_of(assets_folder() / "mmd" / name); };
  const RawAsset bow = fitted(file("Gene.pmx"), file("mei_greeting.vmd"));
  EXPECT_TRUE(is_near(position(bow, "左ひざ", 0.6), {0.72774, 5.75488, 0.69465}, 0.01F));
  EXPECT_TRUE(is_near(position(bow, "右手首", 0.6), {-0.83322, 9.79872, 2.3302}, 0.01F));
  for (const char* model : {"Gene.pmx", "Gene.pmd"}) {
    const RawAsset apology = fitted(file(model), file("gene_22_apology.vmd"));
    EXPECT_TRUE(is_near(position(apology, "右手首", 3), {-1.12515, 10.56369, 1.5312}, 0.01F));
    EXPECT_TRUE(
        is_near(position(apology, "横クローク5End", 3), {-1.80498, 13.7334, -0.72378}, 0.01F));
  }
}

TEST(Mmd, ReadsEveryRealFileAlone) {
  SKIP_WITHOUT(assets_folder());
  for (const auto& entry : std::filesystem::directory_iterator{assets_folder() / "mmd"}) {
    const RawAsset asset = import_file(mmd_importer(), entry.path());
    EXPECT_EQ(asset.clips.size(), entry.path().extension() == ".vmd" ? 1 : 0) << entry.path();
    EXPECT_FALSE(asset.morphs.empty()) << entry.path();
  }
}

}  // namespace
}  // namespace segue::test
