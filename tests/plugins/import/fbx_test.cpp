#include <segue/plugins/fbx.hpp>

#include <bit>
#include <cmath>

#include "checks.hpp"
#include "samples/fbx_file.hpp"

namespace segue::test {
namespace {

using testing::HasSubstr;

constexpr const char* translation = "Lcl Translation";
constexpr const char* rotation = "Lcl Rotation";
constexpr const char* scaling = "Lcl Scaling";

Result<RawAsset> import_fbx(std::string_view bytes) {
  return import_bytes(fbx_importer(), "run.fbx", bytes);
}

/// Each test runs on text, and on binary files with 32-bit and 64-bit offsets.
class Fbx : public testing::TestWithParam<const char*> {
 protected:
  [[nodiscard]] std::string bytes() {
    if (GetParam() == std::string_view{"Binary32"}) file.version -= 100;
    std::string written = GetParam() == std::string_view{"Text"} ? file.text() : file.binary();
    file.version = 7500;
    return written;
  }

  [[nodiscard]] RawAsset read() { return valid(import_fbx(bytes())); }

  /// The node `a`, moved along x for four seconds.
  [[nodiscard]] RawAsset slide(const std::vector<FbxKey>& keys) {
    file = {};
    const auto a = file.model("a");
    file.animate(file.take("Take 001", 0, 4), a, translation, "X", keys);
    return read();
  }

  FbxFile file;
};

INSTANTIATE_TEST_SUITE_P(, Fbx, testing::Values("Text", "Binary32", "Binary64"),
                         [](const auto& form) { return form.param; });

TEST_P(Fbx, ConvertsToMetresWithYUp) {
  file.settings = {
      {"UnitScaleFactor", {1}}, {"UpAxis", {2}}, {"FrontAxis", {1}}, {"FrontAxisSign", {-1}}};
  const auto hips = file.model("hips", 0, {{translation, {0, 0, 100}}});
  file.model("head", hips, {{translation, {10, 0, 50}}});
  file.animate(file.take("t", 0, 1), hips, translation, "Y", {{0, 0}, {1, -200}});
  EXPECT_TRUE(is_near(position(read(), "head", 1), {0.1F, 1.5F, 2}));
}

TEST_P(Fbx, ATakeStartsAtItsOwnStartAndAloneAnswersToTheFilesName) {
  const auto a = file.model("a");
  file.take("empty", 0, 9);
  file.animate(file.take("Take 001", 2, 3), a, translation, "X", {{0, 0}, {10, 10}});
  const RawAsset asset = read();
  ASSERT_EQ(asset.clips.size(), 1);
  EXPECT_EQ(clip_named(asset, "Take 001").alias, "run");
  EXPECT_EQ(asset.clips[0].duration, 1);
  EXPECT_EQ(asset.clips[0].curves.size(), 1);
  EXPECT_NEAR(position(asset, "a", 0.5).x, 2.5, 1e-5);

  file.animate(file.take("unbounded", 0, 0), a, translation, "X", {{1, 0}, {6, 10}});
  EXPECT_EQ(read().clips[0].alias, "");
  EXPECT_EQ(clip_named(read(), "unbounded").duration, 5);
}

TEST_P(Fbx, SteppedKeysStaySteps) {
  const RawAsset asset = slide({{0, 1, FbxKey::stepped}, {1, 2, FbxKey::stepped_next}, {2, 3}});
  EXPECT_EQ(asset.clips[0].curves[0].interpolation, Interpolation::step);
  EXPECT_EQ(position(asset, "a", 0.9999).x, 1);
  EXPECT_EQ(position(asset, "a", 1).x, 2);
  EXPECT_EQ(position(asset, "a", 1.0001).x, 3);
}

TEST_P(Fbx, CubicKeysFollowTheirSlopesAndWeights) {
  EXPECT_NEAR(position(slide({{0, 0, FbxKey::cubic, {4, -2}}, {2, 0}}), "a", 1).x, 1.5, 1e-4);
  const auto weights = std::bit_cast<float>(8000 | 2000 << 16);
  const RawAsset weighted = slide({{0, 0, FbxKey::cubic | 0x3000000, {0, 0, weights}}, {1, 1}});
  EXPECT_NEAR(position(weighted, "a", 0.725).x, 0.5, 1e-4);
}

TEST_P(Fbx, AutomaticKeysTakeTheirSlopesFromTheirNeighbours) {
  const auto at_half = [&](std::int64_t flags) {
    return position(slide({{0, 0, flags}, {1, 3, flags}, {2, 2, flags}}), "a", 0.5).x;
  };
  EXPECT_NEAR(at_half(FbxKey::automatic), 1.75, 1e-4);
  EXPECT_NEAR(at_half(FbxKey::automatic | 0x4000), 1.5, 1e-4);
}

TEST_P(Fbx, CurvesCarryOnPastTheirKeysAsTheyAsk) {
  const auto at = [&](const std::string& mode, std::int64_t laps, double time) {
    file = {};
    const auto a = file.model("a");
    const auto curve = file.animate(file.take("t", 0, 9), a, translation, "X", {{4, 0}, {5, 8}});
    for (const char* side : {"Pre-Extrapolation", "Post-Extrapolation"}) {
      file.object(curve).children.push_back({side, {}, {{"Type", {mode}}, {"Repetition", {laps}}}});
    }
    return position(read(), "a", time).x;
  };
  EXPECT_NEAR(at("C", -1, 7.25), 8, 1e-4);
  EXPECT_NEAR(at("R", -1, 7.25), 2, 1e-4);
  EXPECT_NEAR(at("M", -1, 7.25), 6, 1e-4);
  EXPECT_NEAR(at("M", -1, 3.25), 6, 1e-4);
  EXPECT_NEAR(at("A", -1, 1.25), -22, 1e-4);
  EXPECT_NEAR(at("A", 1, 7.25), 16, 1e-4);
  EXPECT_NEAR(at("K", -1, 7.25), 26, 1e-4);
}

TEST_P(Fbx, TurnsAllTheWayBetweenTwoKeys) {
  const auto a = file.model("a");
  file.animate(file.take("t", 0, 24), a, rotation, "Z", {{0, 0}, {24, 6 * 360}});
  EXPECT_TRUE(is_near(position(read(), "a", 1, {1, 0, 0}), {0, 1, 0}));
}

TEST_P(Fbx, AppliesPivotsPreAndPostRotationAndOrder) {
  const auto door = file.model("door", 0, {{"RotationPivot", {1, 0, 0}}});
  file.model("joint", 0, {{"PreRotation", {90, 0, 0}}, {"PostRotation", {0, 0, 90}}});
  file.model("zyx", 0, {{rotation, {90, 0, 90}}, {"RotationOrder", {5}}});
  file.model("grown", 0, {{scaling, {3, 3, 3}}, {"ScalingPivot", {0, 1, 0}}});
  file.animate(file.take("t", 0, 2), door, rotation, "Z", {{0, 0}, {2, 180}});
  const RawAsset asset = read();
  EXPECT_TRUE(is_near(position(asset, "door", 1), {1, -1, 0}));
  EXPECT_TRUE(is_near(position(asset, "joint", 0, {1, 0, 0}), {0, 0, -1}));
  EXPECT_TRUE(is_near(position(asset, "zyx", 0, {1, 0, 0}), {0, 0, 1}));
  EXPECT_TRUE(is_near(position(asset, "grown", 0), {0, -2, 0}));
}

TEST_P(Fbx, CombinesLayersByTheirModesAndWeights) {
  const auto a = file.model("a");
  const auto base = file.take("t", 0, 1);
  file.animate(base, a, translation, "X", {{0, 2}});
  file.animate(base, a, rotation, "X", {{0, 90}});
  const auto added = file.layer({{"Weight", {50}}});
  file.animate(added, a, translation, "X", {{0, 4}});
  file.animate(added, a, rotation, "Z", {{0, 180}});
  const auto mixed = file.layer({{"BlendMode", {2}}});
  file.animate(mixed, a, translation, "X", {{0, 10}});
  file.animate(mixed, mixed, "Weight", "Weight", {{0, 0}, {1, 100}});
  file.animate(file.layer({{"Mute", {1}}}), a, translation, "X", {{0, 100}});
  const RawAsset asset = read();
  EXPECT_TRUE(is_near(position(asset, "a", 0, {1, 0, 0}), {4, 0, 1}));
  EXPECT_TRUE(is_near(position(asset, "a", 0.5), {7, 0, 0}));
  EXPECT_EQ(problems(asset), "");
}

TEST_P(Fbx, AJointThatCompensatesKeepsItsSizeAndItsChildrenTheirPlaces) {
  const auto grow = [&](const FbxProperties& rest, const char* axis) {
    file = {};
    const auto arm = file.model("arm", 0, rest);
    const auto hand = file.model(
        "hand", arm, {{translation, {1, 0, 0}}, {rotation, {0, 0, 45}}, {"InheritType", {2}}});
    file.model("tip", hand, {{translation, {std::sqrt(2.0), 0, 0}}});
    file.animate(file.take("t", 0, 2), arm, scaling, axis, {{0, 3}, {2, 3}});
    return read();
  };
  const RawAsset even = grow({{scaling, {3, 3, 3}}}, "X");
  EXPECT_TRUE(is_near(position(even, "tip", 1), {4, 1, 0}));
  EXPECT_EQ(problems(even), "");
  const RawAsset uneven = grow({}, "X");
  EXPECT_TRUE(is_near(position(uneven, "tip", 1), {4, 1, 0}));
  EXPECT_THAT(problems(uneven), HasSubstr("in place but skewed: \"hand\""));
}

TEST_P(Fbx, ReadsSkinsAndBlendShapes) {
  file.settings = {};
  const auto mesh = file.add("Geometry", "", file.model("face"));
  const auto cluster = file.add("Deformer", "", file.add("Deformer", "", mesh), {}, "Cluster");
  file.object(cluster).children.push_back(
      {"Transform", {std::vector<double>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -150, 0, 1}}});
  file.model("jaw", cluster);
  const auto shapes = file.add("Deformer", "shapes", mesh);
  file.add("Deformer", "frown", shapes, {{"DeformPercent", {25}}}, "BlendShapeChannel");
  const auto smile = file.add("Deformer", "shapes.smile", shapes, {}, "BlendShapeChannel");
  file.animate(file.take("t", 0, 1), smile, "DeformPercent", "DeformPercent", {{0, 0}, {1, 100}});
  const RawAsset asset = read();
  EXPECT_EQ(asset.joints[asset.skins.at(0).joints.at(0)].name, "jaw");
  EXPECT_TRUE(is_near(asset.skins[0].inverse_binds[0][3], {0, -1.5F, 0}));
  EXPECT_EQ(asset.morphs.at(0).node, "face");
  EXPECT_FLOAT_EQ(morph_weight(asset, "frown", 0.5), 0.25F);
  EXPECT_FLOAT_EQ(morph_weight(asset, "smile", 0.5), 0.5F);
}

TEST_P(Fbx, SaysWhatItCannotPlay) {
  const auto a = file.model("a");
  file.add("Constraint", "aim", 0);
  file.animate(file.take("t", 0, 4), a, "Visibility", "Visibility", {{0, 1}, {1, 0}});
  EXPECT_THAT(problems(read()),
              HasSubstr("constraints are left out, so bake them when you export: \"aim\""));
  EXPECT_THAT(problems(read()), HasSubstr("\"a.Visibility\""));
  file.version = 6200;
  EXPECT_THAT(problems(import_fbx(bytes())), HasSubstr("export it as FBX 2011 or later"));
}

TEST_P(Fbx, RefusesACycleOfNodes) {
  const auto a = file.model("a");
  file.connect(a, file.model("b", a));
  EXPECT_THAT(problems(import_fbx(bytes())), HasSubstr("is its own ancestor"));
}

TEST_P(Fbx, RefusesToRepeatALargeObjectWithoutEnd) {
  const auto a = file.model(std::string(200'000, 'a'));
  const auto curve_node = file.animate(file.take("t", 0, 1), a, "V", "V", {{0, 0}, {1, 1}}) - 1;
  for (int i = 0; i < 1000; ++i) file.connect(curve_node, a, "V");
  EXPECT_THAT(problems(import_fbx(bytes())), HasSubstr("error[limit]"));

  file = {};
  const auto layer = file.take("t", 0, 1);
  file.object(layer).values.emplace_back(std::string(200'000, 'a'));
  for (int i = 0; i < 1000; ++i) file.connect(layer, layer - 1);
  EXPECT_THAT(problems(import_fbx(bytes())), HasSubstr("error[limit]"));
}

TEST_P(Fbx, SurvivesDamage) {
  const auto a = file.model("a", 0, {{"RotationPivot", {1, 0, 0}}});
  file.model("b", a, {{"InheritType", {2}}, {rotation, {0, 0, 45}}});
  file.animate(file.take("t", 0, 1), a, rotation, "X", {{0, 0, FbxKey::automatic}, {1, 50}});
  file.animate(file.layer({{"Weight", {50}}}), a, scaling, "Y", {{0, 1, FbxKey::stepped}, {1, 2}});
  expect_survives_damage(import_fbx, bytes(), 700);
  expect_refuses_cuts(import_fbx, bytes(), 300);
}

TEST(FbxFiles, ReadsTheTestModels) {
  SKIP_WITHOUT(test_models);
  int read = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator{std::string{test_models} + "/FBX"}) {
    if (!entry.is_regular_file()) continue;
    const Result<RawAsset> asset = import_fbx(bytes_of(entry.path()));
    if (entry.path().filename() == "transparentTest.fbx" && !asset) {
      EXPECT_THAT(problems(asset), HasSubstr("NUL bytes have been replaced"));
    } else {
      EXPECT_FALSE(valid(asset).joints.empty()) << entry.path();
      ++read;
    }
  }
  EXPECT_GE(read, 18);
}

RawAsset real(const std::string& name) {
  return import_file(fbx_importer(), assets_folder() / "fbx" / (name + ".fbx"));
}

// The positions are those that three.js computes.
TEST(FbxFiles, RealCapturesAgreeWithAnotherReader) {
  SKIP_WITHOUT(assets_folder());
  EXPECT_TRUE(is_near(position(real("pab_walk"), "RightHand", 0.4), {-0.31303, 0.95862, 0.35883}));
  EXPECT_TRUE(is_near(position(real("pab_run"), "RightHand", 0.2), {-0.27079, 1.09514, 0.81269}));
}

// The values are those that ufbx computes.
TEST(FbxFiles, RealLayersKeysShapesAndScalesAgreeWithAnotherReader) {
  SKIP_WITHOUT(assets_folder());
  EXPECT_TRUE(
      is_near(position(real("pab_jog"), "RightHand", 7 / 30.0), {-0.308163, 1.199557, 0.682477}));
  const RawAsset layers = real("maya_anim_layers_7500_binary");
  EXPECT_TRUE(is_near(position(layers, "pCube1", 0.7), {0.096288, 0.095572, 0.09593}, 1e-5F));
  const RawAsset keys = real("maya_interpolation_modes_7500_binary");
  EXPECT_NEAR(position(keys, "pCube1", 0.3).x, -0.070686, 1e-5);
  EXPECT_NEAR(position(keys, "pCube1", 1.5).x, -0.041529, 1e-5);
  EXPECT_NEAR(morph_weight(real("maya_blend_shape_cube_7700_binary"), "TopV", 1.1), 0.24569, 1e-4);
  for (const std::string form : {"ascii", "binary"}) {
    const RawAsset sausage = real("maya_game_sausage_7500_" + form + "_combined");
    EXPECT_TRUE(is_near(position(sausage, "joint4", 0.54, {}, 2), {0.000465, 0.015755, 0}, 1e-5F));
  }
}

}  // namespace
}  // namespace segue::test
