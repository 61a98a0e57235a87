#include <segue/check/check.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "folders.hpp"
#include "tools/files.hpp"

namespace segue::check {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The findings with one code, in a graph with the probe's clips, a few variables and `states`.
std::vector<std::string> found(const std::string& code, const std::string& states,
                               const std::string& more = "", const test::Files& others = {}) {
  const Actor actor = test::load_text(
      R"({"assets": ["probe.gltf"], "variables": {"x": 0, "y": 0, "on": false, "prop": "a"},
          "triggers": {"hit": 1}, "states": [)" +
          states + "]" + more + "}",
      others);
  std::vector<std::string> lines;
  for (const Finding& finding : find_faults(actor)) {
    if (finding.diagnostic.code == code) lines.push_back(to_string(finding.diagnostic));
  }
  return lines;
}

/// A looping state, or with other `fields` any state.
std::string state(const std::string& name, const std::string& transitions = "",
                  const std::string& fields = R"("clip": "Rest", "loop": true)") {
  return R"({"name": ")" + name + R"(", )" + fields + R"(, "transitions": [)" + transitions + "]},";
}

const std::string to_a = R"({"to": "a"})";
const std::string to_b = R"({"to": "b"})";
const std::string plays_once = R"("clip": "Rest")";

TEST(Check, FindsAnUnreachableState) {
  EXPECT_THAT(found("unreachable-state", state("a") + state("b", to_a)),
              ElementsAre(AllOf(HasSubstr("test.graph.json:2:"), HasSubstr(R"(leads to "b")"))));
  EXPECT_THAT(found("unreachable-state",
                    state("a") + R"({"name": "g", "states": [)" + state("b") + state("c") + "]}"),
              ElementsAre(HasSubstr(R"(leads to "g")")));
}

TEST(Check, ReachesStatesByWildcardsAndOneShotsByPlay) {
  EXPECT_THAT(found("unreachable-state",
                    state("a") + state("b") + state("c", "", R"("clip": "Rest", "once": {})"),
                    R"(, "transitions": [{"from": "*", "to": "b"}])"),
              IsEmpty());
}

TEST(Check, FindsADeadEnd) {
  EXPECT_THAT(found("dead-end", state("a", to_b) + state("b", to_b)),
              ElementsAre(HasSubstr(R"(out of "b")")));
}

TEST(Check, AllowsAFinalStateAndAnOnlyState) {
  EXPECT_THAT(
      found("dead-end", state("a", to_b) + state("b", "", R"("clip": "Rest", "final": true)")),
      IsEmpty());
  EXPECT_THAT(found("dead-end", state("a")), IsEmpty());
}

TEST(Check, FindsAStateThatFreezes) {
  EXPECT_THAT(found("frozen-state", state("a", to_b) + state("b", to_a, plays_once)),
              ElementsAre(HasSubstr(R"("b" freezes)")));
  EXPECT_THAT(
      found("frozen-state", state("a", "", R"("clip": "Rest", "speedParam": {"param": "x"})")),
      ElementsAre(HasSubstr(R"("a" freezes)")));
}

TEST(Check, AllowsAStateThatMovesOnOrIsMeantToHold) {
  for (const std::string fields :
       {R"("clip": "Rest", "once": {})", R"("clip": "Rest", "final": true)",
        R"("clip": "Rest", "startPhase": 1)", R"("controllers": [])",
        R"("controllers": [{"type": "clip", "clip": "Rest", "phase": "x"}])"}) {
    EXPECT_THAT(found("frozen-state", state("a", to_b) + state("b", to_a, fields)), IsEmpty())
        << fields;
  }
  EXPECT_THAT(
      found("frozen-state", state("a") + state("b", R"({"to": "a", "auto": true})", plays_once)),
      IsEmpty());
}

TEST(Check, FindsAWindowThatClosesDuringTheBlendIn) {
  const std::string a = state("a", R"({"to": "b", "duration": 0.5})");
  const auto windows = [&](const std::string& b) { return found("window-never-opens", a + b); };
  EXPECT_THAT(windows(state("b", R"({"to": "a", "window": [0.1, 0.4]})", plays_once)),
              ElementsAre(HasSubstr("b -> a closes before the 0.5 s blend of a -> b ends")));
  EXPECT_THAT(windows(state("b", R"({"to": "a", "window": [0.1, 0.5]})", plays_once)), IsEmpty());
  EXPECT_THAT(windows(state("b", R"({"to": "a", "window": [0.1, 0.4]})")), IsEmpty());
  EXPECT_THAT(
      windows(state("b", R"({"to": "a", "window": [0.1, 0.4], "interrupt": true})", plays_once)),
      IsEmpty());
}

TEST(Check, FindsAWindowOutsideTheLoopRange) {
  const auto windows = [](const std::string& window) {
    return found("window-never-opens",
                 state("a", R"({"to": "a", "window": )" + window + "}",
                       R"("clip": "Rest", "loop": true, "loopStart": 0.25, "loopEnd": 0.75)"));
  };
  for (const std::string window : {"[0.8, 0.9]", "[0, 0.2]", "[0.8, 0.2]"}) {
    EXPECT_THAT(windows(window), ElementsAre(HasSubstr("outside the loop range"))) << window;
  }
  for (const std::string window : {"[0.7, 0.9]", "[0.8, 0.3]", R"("end")"}) {
    EXPECT_THAT(windows(window), IsEmpty()) << window;
  }
}

std::vector<std::string> circles(const std::string& there, const std::string& back) {
  return found("instant-circle", state("a", R"({"to": "b", "auto": true, )" + there + "}") +
                                     state("b", R"({"to": "a", "auto": true, )" + back + "}"));
}

TEST(Check, FindsAnInstantCircle) {
  EXPECT_THAT(circles(R"("duration": 0)", R"("duration": 0)"),
              ElementsAre(HasSubstr("a -> b -> a")));
  EXPECT_THAT(circles(R"("interrupt": true)", R"("interrupt": true)"),
              ElementsAre(HasSubstr("in no time")));
  EXPECT_THAT(circles(R"("duration": 0, "when": "x >= 1")", R"("duration": 0, "when": "x <= 1")"),
              ElementsAre(HasSubstr("when x = 1")));
}

TEST(Check, FindsOneCircleAmongAThousandPairsThatMakeNone) {
  std::string exits;
  std::string spokes;
  for (int i = 0; i < 1000; ++i) {
    constexpr std::string_view exit =
        R"({{"auto": true, "duration": 0, "to": "{}", "when": "x {} {}"}},)";
    const std::string name = fmt::format("s{}", i);
    exits += fmt::format(exit, name, "==", i);
    spokes += state(name, fmt::format(exit, "a", i == 617 ? ">=" : "!=", i));
  }
  EXPECT_THAT(found("instant-circle", state("a", exits) + spokes),
              ElementsAre(HasSubstr("a -> s617 -> a in no time, when x = 617")));
}

TEST(Check, AllowsACircleThatTakesTimeOrCannotClose) {
  EXPECT_THAT(circles(R"("duration": 0)", R"x("duration": 0, "when": "in('a')")x"), IsEmpty());
  EXPECT_THAT(circles(R"("duration": 0)", R"("duration": 0.1)"), IsEmpty());
  EXPECT_THAT(circles(R"("duration": 0)", R"("duration": 0, "window": "end")"), IsEmpty());
  EXPECT_THAT(circles(R"("duration": 0, "when": "x > 1")", R"("duration": 0, "when": "x <= 1")"),
              IsEmpty());
  EXPECT_THAT(circles(R"("duration": 0, "when": "on")", R"("duration": 0, "when": "!on")"),
              IsEmpty());
  EXPECT_THAT(circles(R"("duration": 0, "when": "hit")", R"("duration": 0)"), IsEmpty());
}

std::vector<std::string> losers(const std::string& first, const std::string& second) {
  return found(
      "transition-never-wins",
      state("a", "{" + first + "}, {" + second + "}", plays_once) + state("b") + state("c"));
}

TEST(Check, FindsATransitionThatCanNeverWin) {
  const std::string b = R"("to": "b", "auto": true)";
  const std::string c = R"("to": "c", "auto": true)";
  const std::pair<std::string, std::string> cases[] = {
      {b, c},
      {b + R"(, "when": "x > 1")", c + R"(, "when": "x > 2 && on")"},
      {b + R"(, "when": "x * y > 1")", c + R"(, "when": "x * y > 1")"},
      {b + R"(, "when": "prop != 'b'")", c + R"(, "when": "prop == 'a'")"},
      {b + R"(, "when": "hit")", c + R"(, "when": "on && hit")"},
      {b + R"(, "window": [0.2, 0.3])", c + R"(, "when": "on")"},
      {b + R"(, "interrupt": true)", R"("to": "c")"},
      {R"("to": "c")", R"("to": "c", "cost": 1)"},
      {R"("to": "b")", R"("to": "c", "when": "x > 1 && x < -1")"},
  };
  for (const auto& [first, second] : cases) {
    EXPECT_THAT(losers(first, second), ElementsAre(HasSubstr("a -> c never")))
        << first << " / " << second;
  }
}

TEST(Check, AllowsATransitionThatSometimesWins) {
  const std::string b = R"("to": "b", "auto": true)";
  const std::string c = R"("to": "c", "auto": true)";
  const std::pair<std::string, std::string> cases[] = {
      {b + R"(, "when": "on")", c},
      {b + R"(, "when": "x > 2")", c + R"(, "when": "x > 1")"},
      {b + R"(, "when": "x > 1")", c + R"(, "when": "x >= 1")"},
      {b + R"(, "when": "x <= y")", c + R"(, "when": "x > y && y > 0")"},
      {b + R"(, "when": "x < 5")", c + R"(, "when": "x * x > 1000")"},
      {b + R"(, "when": "hit")", c + R"(, "when": "!hit")"},
      {b + R"(, "chance": 1)", c + R"(, "chance": 1)"},
      {b, c + R"(, "when": "on", "window": [0.2, 0.3])"},
      {b, c + R"(, "when": "on", "interrupt": true)"},
      {b, R"("to": "c")"},
      {R"("to": "c")", R"("to": "c", "window": "any", "cost": 1)"},
  };
  for (const auto& [first, second] : cases) {
    EXPECT_THAT(losers(first, second), IsEmpty()) << first << " / " << second;
  }
}

TEST(Check, AllowsAWildcardThatOneStateOverrides) {
  EXPECT_THAT(
      found("transition-never-wins",
            state("a", R"({"to": "b", "when": "hit", "auto": true})") + state("b") + state("c"),
            R"(, "transitions": [{"from": "*", "to": "c", "when": "hit", "auto": true}])"),
      IsEmpty());
}

std::vector<std::string> targets(const std::string& first, const std::string& second) {
  const auto drives = [](const std::string& target) {
    return R"("controllers": [{"type": "subgraph", "graph": "body", "target": ")" + target +
           R"("}])";
  };
  const std::string body = state("up", R"({"to": "down"})") + state("down") + state("island");
  return found("unreachable-target",
               state("a", R"({"to": "pause"})", drives(first)) + state("pause", to_b) +
                   state("b", "", drives(second)),
               R"(, "graphs": [{"name": "body", "file": "body.json"}])",
               {{"body.json", R"({"assets": ["probe.gltf"], "states": [)" + body + "]}"}});
}

TEST(Check, FindsADrivenTargetThatCannotBeReached) {
  EXPECT_THAT(targets("island", "down"), ElementsAre(HasSubstr(R"("a" drives to "body:island")")));
  EXPECT_THAT(targets("down", "up"), ElementsAre(HasSubstr(R"(from "body:down")")));
  EXPECT_THAT(targets("up", "down"), IsEmpty());
}

TEST(Check, FindsUnusedVariables) {
  EXPECT_THAT(found("unused-variable", state("a", R"({"to": "a", "when": "on && prop == 'b'"})",
                                             R"("clip": "Rest", "speedParam": {"param": "x"})")),
              ElementsAre(HasSubstr(R"(variable "y")"), HasSubstr(R"(trigger "hit")")));
}

std::vector<std::string> seams(const std::string& fields) {
  return found("loop-seam", state("a", "", R"("loop": true, )" + fields));
}

TEST(Check, NamesTheJointAndTheGapOfALoopSeam) {
  EXPECT_THAT(seams(R"("clip": "Slide")"), ElementsAre(HasSubstr(R"(joint "arm" jumps by 10 )")));
  EXPECT_THAT(seams(R"("clip": "Slide", "loopStart": 0.25, "loopEnd": 0.75)"),
              ElementsAre(HasSubstr(R"(joint "arm" jumps by 5 )")));
  EXPECT_THAT(seams(R"("blend": {"param": "x", "points": [{"play": "Rest", "at": 0},
                                 {"play": "Slide", "at": 1, "loopEnd": 0.5}]})"),
              ElementsAre(HasSubstr(R"(joint "arm" jumps by 5 )")));
  EXPECT_THAT(seams(R"("clip": "Travel")"), ElementsAre(HasSubstr(R"(joint "root" jumps by 2 )")));
  EXPECT_THAT(seams(R"("clip": "Turn", "rootMotion": true)"),
              ElementsAre(HasSubstr("turns by 90 degrees")));
}

TEST(Check, SeesNoSeamWhereThePoseDoesNotJump) {
  for (const std::string fields :
       {R"("clip": "Base")", R"("clip": "Travel", "rootMotion": true)",
        R"("clip": "Turn", "rootMotion": true, "rootYaw": true)", R"("clips": ["Slide", "Base"])",
        R"("controllers": [{"type": "clip", "clip": "Slide", "phase": "x"}])"}) {
    EXPECT_THAT(seams(fields), IsEmpty()) << fields;
  }
  EXPECT_THAT(found("loop-seam", state("a", "", R"("clip": "Slide")")), IsEmpty());
}

TEST(Check, FindsNothingInTheExamples) {
  for (const char* file : {"visitor/visitor", "visitor/body", "hero/hero", "popup/popup"}) {
    const Result<Actor> actor =
        load(test::source_folder() / "examples" / (std::string{file} + ".graph.json"));
    ASSERT_TRUE(actor) << to_string(actor.error());
    EXPECT_EQ(to_string(actor->warnings), "");
    for (const Finding& finding : find_faults(*actor)) {
      ADD_FAILURE() << to_string(finding.diagnostic);
    }
  }
}

}  // namespace
}  // namespace segue::check
