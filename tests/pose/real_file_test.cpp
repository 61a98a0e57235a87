#include <algorithm>

#include <gtest/gtest.h>
#include <glm/gtc/type_ptr.hpp>

#include <segue/graph/file.hpp>
#include <segue/graph/json.hpp>

#include "folders.hpp"
#include "pose/gltf_files.hpp"
#include "pose/plain_pose.hpp"
#include "pose/rigs.hpp"

namespace segue::test {
namespace {

constexpr float bound = 5e-4F;
/// A rig of one joint has no size; its place is held to a float's rounding.
constexpr float least_bound = 1e-6F;
constexpr float axis_bound = 1e-3F;
constexpr float morph_bound = 2e-4F;

class RealFile : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const auto text =
        read_file(assets_folder() / "reference" / (GetParam() + ".json"), max_text_bytes);
    if (!text || !exists(gltf_path(GetParam()))) GTEST_SKIP() << "the file is not installed";
    reference = parse_json(*text, GetParam()).value();
    subject.emplace(import_gltf(gltf_path(GetParam())));
  }

  void expect_joints(const Json& joints, const Layer& layer) const {
    const auto matrices = subject->matrices({&layer, 1});
    const auto size = static_cast<float>(reference.find("extent")->number);
    for (const Json& joint : joints.items) {
      const auto index = subject->rig.find_joint(joint.key);
      ASSERT_TRUE(index) << joint.key;
      glm::mat4 expected;
      std::ranges::transform(joint.items, glm::value_ptr(expected), &Json::number);
      const std::span found{&matrices[*index], 1};
      EXPECT_LE(worst_distance({&expected, 1}, found), std::max(bound * size, least_bound))
          << joint.key;
      EXPECT_LE(worst_axis({&expected, 1}, found), axis_bound) << joint.key;
    }
  }

  void expect_morphs(const Json& nodes, const Layer& layer) const {
    const auto weights = subject->morphs({&layer, 1});
    const auto morphs = subject->rig.morphs();
    for (const Json& node : nodes.items) {
      auto index = std::ranges::find(morphs, node.key, &RawMorph::node) - morphs.begin();
      for (const Json& weight : node.items) {
        EXPECT_NEAR(weights.at(index++), weight.number, morph_bound) << node.key;
      }
    }
  }

  Json reference;
  std::optional<Subject> subject;
};

TEST_P(RealFile, MatchesAnIndependentReader) {
  for (const Json& clip : reference.find("clips")->items) {
    const auto index = subject->rig.find_clip(clip.find("name")->text);
    ASSERT_TRUE(index) << clip.find("name")->text;
    EXPECT_NEAR(subject->asset.clips[*index].duration, clip.find("duration")->number, 1e-4);
    for (const Json& sample : clip.find("samples")->items) {
      const Play one = play(*index, static_cast<float>(sample.find("time")->number));
      SCOPED_TRACE(clip.find("name")->text + " at " + std::to_string(one.time));
      expect_joints(*sample.find("joints"), Layer{{&one, 1}});
      expect_morphs(*sample.find("morphs"), Layer{{&one, 1}});
    }
  }
}

TEST_P(RealFile, StaysWithinTheBoundOfItsCurvesAtAllTimes) {
  const int samples = subject->asset.clips.size() > 20 ? 53 : 211;
  const Stray stray = stray_from_curves(*subject, samples);
  const float size = rest_extent(subject->asset);
  EXPECT_LE(stray.distance, std::max(bound * size, least_bound));
  EXPECT_LE(stray.axis, axis_bound);
  EXPECT_LE(stray.morph, morph_bound);
}

INSTANTIATE_TEST_SUITE_P(
    Gltf, RealFile,
    testing::Values("01_cs_morph.gltf", "23_multi_prim_vertex_attribute.gltf",
                    "AnimatedMorphCube.gltf", "AnimationLibrary_Godot_Standard.gltf",
                    "BoxAnimated.gltf", "CesiumMan.gltf", "Fox.glb", "InterpolationTest.gltf",
                    "KenneyCharacter.glb", "Knight.glb", "Med_MovementAdvanced.glb",
                    "Med_MovementBasic.glb", "Med_Simulation.glb", "MorphStressTest.gltf",
                    "RecursiveSkeletons.glb", "RobotExpressive.glb", "SimpleMorph.gltf",
                    "mannequiny.glb", "mannequiny_meshopt.glb", "manny_med_mod.gltf",
                    "simple_skin.gltf"),
    [](const auto& test) { return test.param.substr(0, test.param.find('.')); });

}  // namespace
}  // namespace segue::test
