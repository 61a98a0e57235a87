// Each format from its file, through a graph and a character, to what the game shows.

#include <map>

#include <segue/plugins/aseprite.hpp>
#include <segue/plugins/lottie.hpp>
#include <segue/plugins/md2.hpp>
#include <segue/plugins/spine.hpp>
#include <segue/segue.hpp>

#include "checks.hpp"
#include "samples/fbx_file.hpp"
#include "samples/md2_file.hpp"
#include "samples/mmd_files.hpp"

namespace segue::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::FloatNear;
using testing::Optional;

using Files = std::vector<std::pair<std::string, std::string>>;

/// A graph that loops `first`, and blends for a second to `second` when asked for "second".
Actor load_actor(const Files& assets, const std::string& first, const std::string& second) {
  std::string names;
  for (const auto& [name, bytes] : assets) names += '"' + name + "\",";
  std::map<std::string, std::string> files{assets.begin(), assets.end()};
  files["a.graph.json"] = R"({"assets": [)" + names + R"(], "states": [
    {"name": "first", "clip": ")" +
                          first + R"(", "loop": true,
     "transitions": [{"to": "second", "duration": 1}]},
    {"name": "second", "clip": ")" +
                          second + R"("}]})";
  const ReadFile read = [&](const std::filesystem::path& path, std::size_t) {
    return files.at(path.filename().string());
  };
  Result<Actor> actor = load("a.graph.json", standard_registry(), {.read = read});
  if (!actor) throw std::runtime_error{to_string(actor.error())};
  return std::move(*actor);
}

void step(Character& character, double seconds) { ASSERT_TRUE(character.update(seconds)); }

glm::vec3 posed(const Actor& actor, const Character& character, std::size_t joint) {
  std::vector<glm::mat4> matrices(512);
  EXPECT_EQ(evaluate_pose(actor.rig, character.mix(), matrices), PoseStatus::ok);
  return matrices[joint][3];
}

TEST(Playback, Md2SnapsABlendToTwoFrames) {
  const Actor actor =
      load_actor({{"a.md2", md2_file({{"walk", 8}, {"stand", 4}})}}, "walk", "stand");
  Character character{actor.graph};
  step(character, 0.95);
  EXPECT_THAT(vertex_frame(actor.graph, character.mix()),
              Optional(FieldsAre(DoubleNear(2.5, 1e-5), 3)));
  character.request("second");
  step(character, 0.25);
  EXPECT_THAT(vertex_frame(actor.graph, character.mix()),
              Optional(FieldsAre(DoubleNear(5.25, 1e-5), 10)));
  step(character, 2);
  EXPECT_THAT(vertex_frame(actor.graph, character.mix()), Optional(FieldsAre(12, 12)));
}

TEST(Playback, EachJsonFormatAnswersOnlyForItsOwnClips) {
  const Actor actor = load_actor(
      {{"sheet.json", R"({"meta": {}, "frames": [{"duration": 700}, {"duration": 100}]})"},
       {"popup.json", R"({"layers": [{"frames": 1}], "fr": 10, "ip": 0, "op": 40})"}},
      "sheet", "popup");
  Character character{actor.graph};
  step(character, 1.5);
  EXPECT_EQ(sprite_frame(actor.graph, character.mix()), 1);
  EXPECT_EQ(lottie_frame(actor.graph, character.mix()), std::nullopt);
  character.request("second");
  step(character, 1.25);
  EXPECT_EQ(sprite_frame(actor.graph, character.mix()), std::nullopt);
  EXPECT_THAT(lottie_frame(actor.graph, character.mix()), Optional(DoubleNear(12.5, 1e-4)));
}

TEST(Playback, SpineGivesEventsAndTheCallsForABlend) {
  const Actor actor = load_actor({{"boy.json", R"({"skeleton": {}, "animations": {
    "walk": {"events": [{"name": "step", "time": 0.5}], "drawOrder": [{"time": 2}]},
    "jump": {"drawOrder": [{"time": 1}]}}})"}},
                                 "walk", "jump");
  Character character{actor.graph};
  step(character, 1);
  EXPECT_THAT(character.events(), testing::Contains(testing::Field(&Event::name, "step")));
  character.request("second");
  step(character, 0.25);
  std::vector<SpinePlay> plays;
  spine_plays(actor.graph, character.mix(), plays);
  EXPECT_THAT(plays, ElementsAre(FieldsAre("walk", 1.25F, 1, false),
                                 FieldsAre("jump", 0.25F, FloatNear(0.25F, 1e-6F), false)));
}

TEST(Playback, FbxTakesOfOneNameAreKnownByTheirFiles) {
  const auto slide = [](double metres) {
    FbxFile file;
    const auto hips = file.model("hips");
    file.animate(file.take("Take 001", 0, 2), hips, "Lcl Translation", "X", {{0, 0}, {2, metres}});
    return file.binary();
  };
  const Actor actor = load_actor({{"walk.fbx", slide(2)}, {"run.fbx", slide(8)}}, "walk", "run");
  Character character{actor.graph};
  character.request("second");
  step(character, 0.5);
  EXPECT_TRUE(is_near(posed(actor, character, 0), {1.25F, 0, 0}, 1e-3F));
}

TEST(Playback, AVmdIsSolvedOnTheModelListedBeforeIt) {
  const Actor actor =
      load_actor({{"model.pmx", pmx_file(mmd_leg())},
                  {"crouch.vmd", vmd_file({{"hips", 0}, {"hips", 30, {0, -3, 0}}})}},
                 "crouch", "crouch");
  Character character{actor.graph};
  step(character, 0.5);
  EXPECT_TRUE(is_near(posed(actor, character, *actor.rig.find_joint("hips")), {0, 7.5F, 0}, 4e-3F));
  EXPECT_TRUE(is_near(posed(actor, character, *actor.rig.find_joint("ankle")), {0, 0, 0}, 4e-3F));
}

}  // namespace
}  // namespace segue::test
