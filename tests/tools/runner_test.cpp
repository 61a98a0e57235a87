#include <segue/scenario/stage.hpp>

#include <gmock/gmock.h>

#include <segue/scenario/timeline.hpp>

#include "tools/files.hpp"

namespace segue::scenario {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const Harness& harness() {
  static const Harness harness = test::harness_with({
      {"body.graph.json", R"({
        "assets": ["probe.gltf"],
        "clips": {"Base": {"events": [{"name": "footR", "at": 0.5},
                                      {"name": "swing", "at": 0.6, "until": 0.7}]}},
        "variables": {"speed": 0, "tired": false, "prop": "camera"},
        "triggers": {"hit": 0.1},
        "states": [
          {"name": "idle", "clip": "Rest", "loop": true,
           "transitions": [{"to": "sit_down"}, {"to": "nap", "when": "tired"}]},
          {"name": "sit_down", "clip": "Base", "once": {"then": "sitting"}},
          {"name": "sitting", "clip": "Reach", "loop": true},
          {"name": "nap", "clip": "Rest", "loop": true}]})"},
      {"top.graph.json", R"({"graphs": [{"name": "body", "file": "body.graph.json"}],
                             "states": [{"name": "on", "controllers": []}]})"},
      {"broken.graph.json", R"({"states": [{"name": "a", "clip": "Nothing"}]})"},
  });
  return harness;
}

struct Outcome {
  bool passed = false;
  std::string problems;
  std::vector<std::string> lines;
};

Outcome play(const std::string& text, decltype(&json_timeline) make_timeline = json_timeline) {
  const Result<Scenario> scenario = parse_scenario(text, "t.scenario", harness());
  if (!scenario) return {false, to_string(scenario.error())};
  Outcome outcome;
  const auto timeline =
      make_timeline([&](std::string_view line) { outcome.lines.emplace_back(line); });
  const RunResult result = run(*scenario, harness(), {60, {timeline.get()}});
  outcome.passed = result.passed();
  outcome.problems = to_string(result.problems);
  return outcome;
}

Outcome play_body(const std::string& commands) {
  return play("graph body.graph.json\n" + commands);
}

TEST(Scenario, GivesEachMistakeItsPlaceAndCause) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"reqest idle",
       R"(2:1: error[unknown-command]: no command "reqest"; did you mean "request"?)"},
      {"expect wieght Rest 1",
       R"(2:8: error[unknown-command]: no command "expect wieght"; did you mean "weight"?)"},
      {"print", "2:6: error[syntax]: expected one of hash, mix, plan, pose, why"},
      {"wait untill idle within 1",
       R"(2:6: error[unknown-command]: no command "wait untill"; did you mean "until"?)"},
      {"request siting",
       R"(2:9: error[unknown-state]: no state "siting"; did you mean "sitting"?)"},
      {"expect route sit_down siting", R"(2:23: error[unknown-state])"},
      {"expect weight Rset 1", R"(did you mean "Rest"?)"},
      {"play Reech", R"(did you mean "Reach"?)"},
      {"expect joint hnad 0 0 0",
       R"(2:14: error[unknown-joint]: no joint "hnad"; did you mean "hand"?)"},
      {"expect morph smlie 0", R"(did you mean "smile"?)"},
      {"expect status arived", R"(did you mean "arrived"?)"},
      {"set sped 1", R"(did you mean "speed"?)"},
      {"set speed fast", "2:11: error[wrong-type]"},
      {"set speed \"1\"", "2:11: error[wrong-type]"},
      {"set speed nan", "2:11: error[wrong-type]"},
      {"set tired 1", "2:11: error[wrong-type]: expected true or false"},
      {"set prop 5", R"("prop" holds text; write "5" in quotes)"},
      {"set prop ice cream", R"(2:14: error[syntax]: unexpected "cream")"},
      {"set prop \"ice", "2:10: error[syntax]: this double quote is never closed"},
      {"set prop é x", "2:12: error[syntax]"},
      {"trigger tired", "2:9: error[wrong-type]"},
      {"wait 0,5", "decimals take a point"},
      {"wait -1", "2:6: error[out-of-range]"},
      {"wait 1e7", "2:6: error[out-of-range]"},
      {"wait inf", "2:6: error[syntax]"},
      {"wait until idle", R"(2:16: error[syntax]: expected "within")"},
      {"expect event footR 1.5", "2:20: error[syntax]"},
      {"expect time Rest 1 +- -1", "2:23: error[out-of-range]"},
      {"teleport idle at 2", "2:18: error[out-of-range]"},
      {"reset\nseed 1", R"(3:1: error[syntax]: "seed" comes once, before other commands)"},
      {"restore early", "2:1: error[unknown-snapshot]"},
      {"expect that sped > 0", R"(did you mean "speed"?)"},
      {"MOTION_AD|m|a|Base", R"(did you mean "MOTION_ADD"?)"},
      {"MOTION_ADD|m|a", "2:15: error[motion-message]: expected a clip or a file"},
      {"MOTION_ADD|m|a|Base|FULL|LOPO",
       R"(2:26: error[motion-message]: "LOPO" is not one of ONCE, LOOP)"},
      {"MOTION_ADD|m|a|Bsae", R"(did you mean "Base"?)"},
      {"MOTION_ADD|m|a|none.vmd", "none.vmd"},
      {"MOTION_DELETE|m|a", R"(2:1: error[unknown-motion]: no motion "a" is playing)"},
      {"MOTION_DELETE|m|a|b", "one field too many"},
      {"MOTION_CONFIGURE|m|a|BLEND_RATE|2", "expected a rate from 0 to 1"},
      {"MOTION_ACCELERATE|m|a|nan", "expected a speed"},
      {"MOTION_ADD|m|a|Base\nMOTION_CONFIGURE|m|a|MODE_BONE_ADD|arm,hnad",
       R"(did you mean "hand"?)"},
  };
  for (const auto& [commands, problem] : mistakes) {
    const Outcome outcome = play_body(commands);
    EXPECT_FALSE(outcome.passed) << commands;
    EXPECT_THAT(outcome.problems, StartsWith("t.scenario:")) << commands;
    EXPECT_THAT(outcome.problems, HasSubstr(problem)) << commands;
  }
}

TEST(Scenario, ListsAllItsMistakesBeforeItRuns) {
  const Outcome outcome = play_body("request sitting\nrequest x\nwait y\nfly\n");
  EXPECT_EQ(std::ranges::count(outcome.problems, '\n'), 3) << outcome.problems;
  EXPECT_TRUE(outcome.lines.empty());
}

TEST(Scenario, GivesUpAfterAHundredProblems) {
  for (const char* line : {"fly\n", "expect state nap\n"}) {
    std::string commands;
    for (int i = 0; i < 200; ++i) commands += line;
    const Outcome outcome = play_body(commands);
    EXPECT_EQ(std::ranges::count(outcome.problems, '\n'), 101);
    EXPECT_THAT(outcome.problems, HasSubstr("t.scenario:102:1: error[limit]"));
  }
}

TEST(Scenario, DoesNotListEveryLineOfAnotherKindOfFile) {
  EXPECT_EQ(std::ranges::count(play("{\n\"states\": [\n]\n}\n").problems, '\n'), 2);
  EXPECT_THAT(play("grpah a.json\nwait 1\n").problems, HasSubstr(R"(did you mean "graph"?)"));
}

TEST(Scenario, NeedsAGraphFirst) {
  EXPECT_THAT(play("").problems,
              HasSubstr(R"(1:1: error[syntax]: a scenario begins with "graph FILE")"));
  EXPECT_THAT(play("# wait\nwait 1\n").problems, StartsWith("t.scenario:2:1:"));
  EXPECT_THAT(play("graph none.json").problems,
              StartsWith("t.scenario:1:7: error[unreadable-file]"));
  EXPECT_THAT(play("graph broken.graph.json").problems, StartsWith("broken.graph.json:1:"));
}

TEST(Scenario, ReadsTheSameHoweverItWasSaved) {
  const std::string plain =
      "graph body.graph.json\nrequest sitting\nwait 2\nexpect state sitting\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : plain) utf16 += {c, '\0'};
  for (const std::string& text :
       {utf16, "\xEF\xBB\xBF" + plain,
        std::string{"graph body.graph.json \r\n\trequest\tsitting\r\n\r\nwait 2"},
        std::string{"graph \".\\body.graph.json\"\rrequest \"sitting\"\rwait 2.0\r"}}) {
    EXPECT_EQ(play(text).lines, play(plain).lines) << play(text).problems;
  }
  EXPECT_FALSE(play(plain).lines.empty());
}

TEST(Words, ReadBackWhatTheySpell) {
  const std::filesystem::path file;
  for (const std::string name :
       {"plain", "", "two words", "Head#2", "a\"b\\n\nc\r", "#", "event"}) {
    const std::string text = spell(name) + " next";
    Words words{file, {1, text}, nullptr};
    EXPECT_EQ(words.word(""), name);
    EXPECT_TRUE(words.take("next"));
  }
  EXPECT_EQ((Words{file, {1, "Head#2 # comment"}, nullptr}.word("")), "Head#2");
}

TEST(Expectation, FailsWithWhatWasExpectedAndWhatWasFound) {
  const std::pair<std::string, std::string> failures[] = {
      {"expect state idle", "expected idle, actual sit_down"},
      {"expect never idle", "expected never entered, actual entered"},
      {"expect status arrived", "expected arrived, actual planned"},
      {"expect route", "expected no hops, actual sitting"},
      {"expect route nap", "expected nap, actual sitting"},
      {"expect eta sitting 0.502", "expected 0.502, actual 0.5"},
      {"expect eta nap 1", "expected 1, actual unreachable: "},
      {"expect weight Base 0.9 +- 0.05", "expected 0.9, actual 1"},
      {"expect time Base 0.4", "expected 0.4, actual 0.5"},
      {"expect time Reach 0", "expected 0, actual not playing"},
      {"expect event footR 0", "expected 0, actual 1"},
      {"expect event foot 1", R"(actual 0; did you mean "footR"?)"},
      {"expect that tired", "expected true, actual false"},
      {"expect joint arm 3 0 0.1", "expected 3 0 0.1, actual 3 0 0"},
      {"expect morph smile 1", "expected 1, actual 0.75"},
      {"expect root 0 1 0", "expected 0 1 0, actual 0 0 0"},
      {"wait until sitting within 0.4", "actual in sitting, with 0.1 s to go to sitting"},
      {"wait until event footR within 5", "expected footR within 5 s, actual none"},
  };
  for (const auto& [command, problem] : failures) {
    const Outcome outcome = play_body("request sitting\nwait 0.5\n" + command + "  # why");
    EXPECT_FALSE(outcome.passed) << command;
    EXPECT_THAT(outcome.problems,
                StartsWith("t.scenario:4:1: error[expectation]: " + command + ": "));
    EXPECT_THAT(outcome.problems, HasSubstr(problem));
  }
}

TEST(Expectation, WarnsOfAMisspeltEventThatIsExpectedNever) {
  const Outcome outcome = play_body("expect event footT 0");
  EXPECT_TRUE(outcome.passed);
  EXPECT_THAT(outcome.problems, HasSubstr("warning[unknown-event]"));
}

TEST(Run, GoesOnAfterAFailedExpectationButNotAfterAFailedWait) {
  const Outcome outcome = play_body("expect state nap\nwait until nap within 1\nexpect state nap");
  EXPECT_EQ(std::ranges::count(outcome.problems, '\n'), 2) << outcome.problems;
}

TEST(Run, KeepsTheOldGraphWhenAReloadFails) {
  const Outcome outcome = play_body("request sitting\nreload broken.graph.json\nwait 2");
  EXPECT_FALSE(outcome.passed);
  EXPECT_THAT(outcome.problems, StartsWith("broken.graph.json:1:"));
  EXPECT_THAT(outcome.lines.back(), HasSubstr("arrived"));
}

TEST(Run, TellsOfARequestWhoseTargetAReloadTookAway) {
  const Outcome outcome =
      play("graph body.graph.json\nrequest sitting\nreload top.graph.json", text_timeline);
  EXPECT_THAT(outcome.lines, Contains(HasSubstr("failed      (gone)")));
}

TEST(Scenario, RefusesToExpectAFrameOfAClipThatHasNone) {
  EXPECT_THAT(play_body("expect frame Rest 0").problems, HasSubstr("2:14: error[wrong-type]"));
}

TEST(Run, WaitsInFramesWithAShorterLastOne) {
  struct Steps : Observer {
    std::vector<double> lengths;
    void stepping(const Stage& /*stage*/, double seconds) override { lengths.push_back(seconds); }
  } steps;
  const auto scenario =
      parse_scenario("graph body.graph.json\nwait 0.6\nwait 0\nstep 2", "", harness());
  EXPECT_TRUE(run(scenario.value(), harness(), {4, {&steps}}).passed());
  EXPECT_THAT(steps.lengths, ElementsAre(0.25, 0.25, 0.1, 0, 2));
  EXPECT_FALSE(run(*scenario, harness(), {0}).passed());
}

TEST(Run, ReplaysARecordingToTheSameState) {
  Character live{load("top.graph.json", harness().registry, harness().load)->graph, 42};
  std::string recording;
  live.record(&recording);
  live.set("prop", "a \"b\" # \\n\r\n");
  live.set("speed", 1e-30);
  live.trigger("hit");
  live.request("body:sitting", 2);
  live.update(1.0 / 3);
  live.set_speed(0.7);
  live.play("Reach");
  live.update(0.1);
  live.cancel(GraphId{1});
  live.teleport("body:sit_down", 0.1);
  const ClipId reach = live.graph().find_clip("Reach").value();
  const MotionId first =
      live.add_motion({.clip = reach, .name = "a b", .loop = true, .fade = 0.35}).value();
  const MotionId second = live.add_motion({.clip = reach, .priority = -1.5}).value();
  live.update(0.05);
  live.change_motion(first, reach);
  live.style_motion(first,
                    {.mode = LayerMode::add, .rate = 0.3F, .morph_modes = {LayerMode::none}});
  live.accelerate_motion(first, {2, 0.5});
  live.remove_motion(second);
  live.update(0.123456789);

  struct Hash : Observer {
    std::uint64_t last = 0;
    void finished(const Stage& stage) override { last = stage.character().hash(); }
  } hash;
  const Result<Scenario> replay = parse_scenario(recording, "t.scenario", harness());
  ASSERT_TRUE(replay) << to_string(replay.error());
  EXPECT_TRUE(run(*replay, harness(), {60, {&hash}}).passed());
  EXPECT_EQ(hash.last, live.hash());
}

TEST(Run, StopsWhereARecordingHasAGap) {
  const Outcome outcome = play_body("request sitting\nnot-replayable restore\nwait 2");
  EXPECT_THAT(outcome.problems, StartsWith("t.scenario:3:1: error[not-replayable]"));
  EXPECT_THAT(outcome.lines, ElementsAre(HasSubstr("planned")));
}

TEST(JsonTimeline, TellsEachEndOfARequestOnceAcrossAReset) {
  EXPECT_THAT(play_body("request sitting\nrequest nap\nreset\nwait 0").lines,
              ElementsAre(HasSubstr("planned"), HasSubstr("blocked"), HasSubstr("superseded"),
                          HasSubstr("cancelled")));
}

TEST(JsonTimeline, HasALineForEachThingThatHappens) {
  const Outcome outcome = play(
      "graph top.graph.json\nrequest body:nap\nrequest body:sitting\nwait 1.5\nprint mix\n"
      "print plan body:idle");
  EXPECT_THAT(
      outcome.lines,
      ElementsAre(
          StartsWith(
              R"({"t":0,"type":"plan","graph":"body","target":"nap","status":"blocked","route":[],"eta":null,)"),
          R"({"t":0,"type":"plan","graph":"body","target":"sitting","status":"planned","route":["sit_down","sitting"],"eta":1,"exact":true})",
          R"({"t":0,"type":"superseded","graph":"body","state":"nap"})",
          R"({"t":0,"type":"transition","graph":"body","from":"idle","to":"sit_down"})",
          R"({"t":0.5,"type":"event","name":"footR","leaving":false})",
          R"({"t":0.6,"type":"event","name":"swing","leaving":false})",
          R"({"t":0.7,"type":"span_end","name":"swing","leaving":false})",
          R"({"t":0.8,"type":"transition","graph":"body","from":"sit_down","to":"sitting"})",
          R"({"t":1,"type":"arrived","graph":"body","state":"sitting"})",
          R"({"t":1.5,"type":"mix","plays":[{"clip":"Reach","time":0.7,"weight":1}]})",
          HasSubstr(R"("status":"unreachable","route":[],"eta":null,)")));
}

TEST(JsonTimeline, GivesMatricesByColumnAndMorphsByNode) {
  const Outcome outcome = play_body("teleport sitting\nprint pose");
  EXPECT_THAT(outcome.lines.back(), HasSubstr(R"("arm":[1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1])"));
  EXPECT_THAT(outcome.lines.back(), HasSubstr(R"("morphs":{"face":[0.5]})"));
}

TEST(TextTimeline, SaysWhatHoldsEachExit) {
  const Outcome outcome = play(
      "graph body.graph.json\nprint why\nteleport sit_down\nwait 0.3\nprint why", text_timeline);
  EXPECT_THAT(outcome.lines, Contains(HasSubstr("idle -> sit_down: starts at once")));
  EXPECT_THAT(outcome.lines,
              Contains(HasSubstr(R"(idle -> nap: is shut by its condition "tired")")));
  EXPECT_THAT(outcome.lines.back(), HasSubstr(R"(waits for its window "end", for 0.5 s)"));
}

TEST(TextTimeline, KeepsControlCharactersFromTheTerminal) {
  const Outcome outcome = play("graph body.graph.json\nset prop \"\x1b[2J\"", text_timeline);
  EXPECT_THAT(outcome.lines.back(), HasSubstr("\\x1b[2J"));
  EXPECT_THAT(outcome.lines.back(), Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace segue::scenario
