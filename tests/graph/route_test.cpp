#include <cmath>

#include <gmock/gmock.h>

#include <segue/graph/signals.hpp>

#include "graph/graphs.hpp"

namespace segue::test {
namespace {

using enum Event::Kind;

constexpr const char* chain = R"("variables": {"open": true}, "states": [
  {"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b"}, {"to": "d", "when": "!open"}]},
  {"name": "b", "clip": "B", "transitions": [{"to": "c", "when": "open"}, {"to": "a", "window": "any"}]},
  {"name": "c", "clip": "C", "loop": true}, {"name": "d", "clip": "D", "loop": true}, {"name": "e", "clip": "D"}])";

TEST(Route, EachAcceptedRequestEndsOnceAndARefusedOneChangesNothing) {
  Player player{chain};
  player.request("c");
  const std::uint64_t hash = player.hash();
  EXPECT_EQ(player.request("e").status, Status::unreachable);
  EXPECT_EQ(player.request("b", 0.1).status, Status::late);
  EXPECT_EQ(player.request("b", -1.0).status, Status::refused);
  EXPECT_EQ(player.request("nowhere").status, Status::refused);
  EXPECT_FALSE(player.set("open", 1) || player.set("shut", true) || player.trigger("open") ||
               player.teleport("b", 2.0));
  EXPECT_FALSE(player.update(-1) || player.update(NAN) || player.update(1e7) ||
               player.set_speed(INFINITY));
  EXPECT_EQ(player.hash(), hash);

  EXPECT_EQ(player.request("b", 0.2).status, Status::planned);
  player.wait(0.5);
  player.request("c");
  player.cancel();
  player.request("a");
  player.teleport("c");
  player.wait(0);
  EXPECT_EQ(player.heard({request_ended}),
            "c:superseded@0 b:arrived@0.2 c:cancelled@0.5 a:cancelled@0.5");
}

TEST(Route, NamesWhatBlocksIt) {
  Player player{R"("variables": {"armed": false, "rate": 0, "hurt": false}, "states": [
    {"name": "a", "clip": "A", "transitions": [{"to": "b", "when": "armed"}, {"to": "c", "window": [0, 0.2]}, {"to": "slow"},
                                               {"to": "e", "when": "hurt", "auto": true, "interrupt": true}]},
    {"name": "slow", "clip": "A", "speedParam": {"param": "rate"}, "transitions": [{"to": "d"}]},
    {"name": "b", "clip": "A"}, {"name": "c", "clip": "A"}, {"name": "d", "clip": "A"}, {"name": "e", "clip": "A"}])"};
  player.wait(0.5);
  const auto why = [&](const char* target) { return explain(player.graph(), player.plan(target)); };
  EXPECT_EQ(why("b"), R"(the transition from "a" to "b" is shut by its condition "armed")");
  EXPECT_EQ(why("c"),
            R"(the transition from "a" to "c" is shut because its window [0, 0.2] has passed)");
  EXPECT_EQ(why("d"),
            R"(the transition from "slow" to "d" is shut because the clock of "slow" is stopped)");
  const std::vector<Hop> exits = player.exits();
  EXPECT_EQ(exits[0].hold, Hold::condition);
  EXPECT_EQ(exits[1].hold, Hold::passed_window);
  EXPECT_EQ(exits[2].hold, Hold::window);
  EXPECT_DOUBLE_EQ(exits[2].starts, 0.3);
  player.set("hurt", true);
  EXPECT_EQ(why("slow"),
            R"(the automatic interrupt from "a" to "e" starts first, as "hurt" holds)");
  player.request("slow");
  player.wait(0.1);
  EXPECT_EQ(player.status(), Status::failed);
}

TEST(Route, IsPlannedAnewWhenAVariableChanges) {
  Player player{chain};
  player.request("c");
  player.wait(0.3);
  player.set("open", false);
  EXPECT_EQ(player.status(), Status::blocked);
  player.wait(1);
  player.set("open", true);
  EXPECT_DOUBLE_EQ(player.plan("c").eta, 0.2);
  player.wait(1);
  EXPECT_EQ(player.heard({request_ended}), "c:arrived@1.5");
}

TEST(Route, MayPassThroughAStateTwiceToMeetAWindow) {
  Player player{R"("states": [
    {"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b", "duration": 0.5}]},
    {"name": "b", "clip": "B", "transitions": [{"to": "c", "window": [0.2, 0.3]}, {"to": "b", "duration": 0.1, "window": "any"}]},
    {"name": "c", "clip": "C"}])"};
  EXPECT_EQ(player.route(player.plan("c")), "b b c");
}

TEST(Route, EntersAGroupThatIsNotThroughOnlyToEndThere) {
  Player player{R"("defaults": {"window": "any"}, "states": [
    {"name": "a", "clip": "A", "transitions": [{"to": "g"}]},
    {"name": "g", "through": false, "transitions": [{"to": "z"}], "states": [
      {"name": "x", "clip": "A", "transitions": [{"to": "y"}]}, {"name": "y", "clip": "A"}]},
    {"name": "z", "clip": "A"}])"};
  EXPECT_EQ(player.plan("z").status, Status::unreachable);
  EXPECT_EQ(player.route(player.plan("g/y")), "g/x g/y");
  player.teleport("g");
  EXPECT_EQ(player.route(player.plan("z")), "z");
}

TEST(Route, CountsOnATriggerForTheFirstHopAndOnlyWhileItLasts) {
  Player player{R"("triggers": {"go": 0.3}, "states": [
    {"name": "a", "clip": "A", "transitions": [{"to": "b", "when": "go", "window": [0.5, 1]}]},
    {"name": "b", "clip": "B", "loop": true, "transitions": [{"to": "c", "when": "go"}]}, {"name": "c", "clip": "C"}])"};
  player.trigger("go");
  EXPECT_EQ(player.plan("b").status, Status::blocked);
  player.wait(0.25);
  player.trigger("go");
  EXPECT_EQ(player.plan("c").status, Status::blocked);
  EXPECT_DOUBLE_EQ(player.request("b").eta, 0.45);
  player.wait(0.25);
  EXPECT_EQ(player.holds("go").value(), false);
}

TEST(Route, ThroughAWaitForOrADrawIsAnEstimate) {
  Player player{R"("variables": {"far": 3}, "states": [
    {"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b"}, {"to": "d"}]},
    {"name": "b", "clip": "B", "loop": true, "transitions": [{"to": "c", "waitFor": "far < 1", "estimate": "far / 2"}]},
    {"name": "d", "clip": "B", "length": [1, 3], "transitions": [{"to": "e"}]},
    {"name": "c", "clip": "C"}, {"name": "e", "clip": "C"}])"};
  EXPECT_THAT(player.plan("c"),
              testing::AllOf(testing::Field(&Plan::eta, 1.7), testing::Field(&Plan::exact, false)));
  EXPECT_THAT(player.plan("e"),
              testing::AllOf(testing::Field(&Plan::eta, 2.2), testing::Field(&Plan::exact, false)));
  player.teleport("d");
  EXPECT_TRUE(player.plan("e").exact);
}

TEST(Route, IsInTheGamesSecondsWhenTheCharacterIsSlowed) {
  Player player{chain};
  player.set_speed(0.5);
  EXPECT_DOUBLE_EQ(player.request("c").eta, 2);
  player.set_speed(0);
  EXPECT_EQ(player.plan("c").reason.hold, Hold::stopped_clock);
  player.set_speed(2);
  player.wait(0.5);
  EXPECT_EQ(player.status(), Status::arrived);
}

TEST(Route, EnterAtWaitsOneCycleForAClipWithoutTheEventEvenIfPlannedAnew) {
  Player player{
      R"("clips": {"A": {"duration": 1}, "B": {"duration": 1, "events": [{"name": "foot", "at": 0}]}},
    "variables": {"n": 0}, "states": [
    {"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b", "when": "n < 5"}]},
    {"name": "b", "clip": "B", "enterAt": ["foot"]}])"};
  player.wait(0.3);
  EXPECT_DOUBLE_EQ(player.request("b").eta, 1.2);
  player.wait(0.5);
  player.set("n", 1);
  player.wait(1);
  EXPECT_EQ(player.heard({transition}), "b@1.3");
}

TEST(Route, EnterAtLooksAheadInASequence) {
  const auto starts = [](const std::string& source) {
    Player player{
        R"("clips": {"A": {"duration": 1}, "B": {"duration": 1, "events": [{"name": "foot", "at": 0.6}]}},
      "states": [{"name": "a", "transitions": [{"to": "b"}], )" +
        source + R"(}, {"name": "b", "clip": "B", "enterAt": ["foot"]}])"};
    player.wait(0.2);
    player.request("b");
    player.wait(3);
    return player.heard({transition});
  };
  EXPECT_EQ(starts(R"("clips": ["A", "B", "A"])"), "b@1.5");
  EXPECT_EQ(starts(R"("clips": ["A", "A"], "loop": true, "length": 1.5)"), "b@1.7");
  EXPECT_EQ(starts(R"("clips": ["A", "B"], "loop": true, "length": 0.5)"), "b@0.7")
      << "the event is over a cycle away";
}

TEST(Route, ThatIsBlockedIsTriedOnceMoreAfterItsClipHasEnded) {
  Player player{
      R"("clips": {"A": {"duration": 1.003}, "B": {"duration": 1}}, "defaults": {"duration": 0}, "states": [
    {"name": "a", "clip": "A", "transitions": [{"to": "b", "window": "any"}]},
    {"name": "b", "clip": "B", "sync": "mirror", "transitions": [{"to": "c", "window": [0, 0]}]}, {"name": "c", "clip": "B"}])"};
  player.wait(0.51);
  EXPECT_EQ(player.request("c").status, Status::blocked);
  player.wait(1);
  EXPECT_EQ(player.status(), Status::arrived);
}

TEST(Route, ThatIsBlockedSetsOffWhenTimeAloneOpensAWay) {
  Player player{
      R"("states": [{"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b", "duration": 0.1}]},
    {"name": "b", "clip": "B", "sync": "phase", "transitions": [{"to": "c", "window": [0.2, 0.4], "duration": 0.1}]},
    {"name": "c", "clip": "C"}])"};
  player.wait(0.6);
  EXPECT_EQ(player.request("c").status, Status::blocked);
  player.wait(2);
  EXPECT_EQ(player.heard({request_ended}), "c:arrived@1.3");
}

const Files driven_graphs{
    {"body.json", R"("graphs": [{"file": "face.json"}], "variables": {"free": true}, "states": [
      {"name": "idle", "clip": "A", "loop": true, "transitions": [{"to": "laugh", "when": "free"}]},
      {"name": "laugh", "controllers": ["B", {"type": "subgraph", "graph": "face", "target": "grin", "hold": "end"}]},
      {"name": "fly", "clip": "C"}])"},
    {"face.json",
     R"("states": [{"name": "calm", "clip": "C", "transitions": [{"to": "grin"}]}, {"name": "grin", "clip": "Long"}])"}};

constexpr const char* driver =
    R"("graphs": [{"file": "body.json"}], "defaults": {"duration": 0}, "states": [
  {"name": "wait", "controllers": [], "transitions": [{"to": "joke"}, {"to": "dream"}]},
  {"name": "joke", "controllers": [{"type": "subgraph", "graph": "body", "target": "laugh", "hold": "end"}],
   "transitions": [{"to": "done", "when": "!failed"}, {"to": "sulk", "when": "failed", "auto": true}]},
  {"name": "dream", "controllers": [{"type": "subgraph", "graph": "body", "target": "fly"}],
   "transitions": [{"to": "sulk", "when": "failed", "auto": true}]},
  {"name": "done", "controllers": []}, {"name": "sulk", "controllers": []}])";

TEST(Drive, OneEtaSpansThreeGraphs) {
  Player player{driver, driven_graphs};
  EXPECT_DOUBLE_EQ(player.plan("joke").eta, 1);
  const Plan plan = player.request("done");
  EXPECT_TRUE(plan.exact);
  EXPECT_DOUBLE_EQ(plan.eta, 2.8);
  player.wait(3);
  EXPECT_EQ(player.heard({request_ended}),
            "body:face:grin:arrived@1 body:laugh:arrived@1 done:arrived@2.8");
}

TEST(Drive, IsBlockedWhileTheDrivenGraphIsAndSaysWhy) {
  Player player{driver, driven_graphs};
  player.set("free", false);
  EXPECT_THAT(explain(player.graph(), player.request("done")),
              testing::HasSubstr(R"("body:idle" to "body:laugh" is shut)"));
  player.wait(2);
  player.set("free", true);
  player.wait(2.3);
  EXPECT_EQ(player.status(), Status::arrived);
}

TEST(Drive, FailsItsDriverIfItIsUnreachableOrSuperseded) {
  Player dreamer{driver, driven_graphs};
  EXPECT_FALSE(dreamer.request("dream").exact);
  dreamer.wait(0);
  EXPECT_EQ(dreamer.heard({transition, report, request_ended}),
            "dream@0 drive-failed@0 dream:failed@0 sulk@0");

  Player joker{driver, driven_graphs};
  joker.request("done");
  joker.wait(0.1);
  joker.cancel(*joker.graph().find_graph("body"));
  joker.wait(0);
  EXPECT_EQ(joker.status(), Status::failed);
  EXPECT_EQ(joker.state(), "sulk");
}

TEST(Drive, ThatWillFailAgainMakesAPlanAnEstimate) {
  Player player{
      R"("graphs": [{"file": "body.json"}], "variables": {"n": 0}, "states": [{"name": "a", "controllers": [
    {"type": "switch", "variable": "n", "cases": {"0": {"type": "subgraph", "graph": "body", "target": "fly"}},
     "default": {"type": "subgraph", "graph": "body", "target": "fly"}}]}])",
      driven_graphs};
  player.wait(1);
  EXPECT_TRUE(player.plan("a").exact);
  player.set("n", 1);
  EXPECT_FALSE(player.plan("a").exact);
}

TEST(Drive, ThatASwitchStartsHasToArriveToo) {
  Player player{
      R"("graphs": [{"file": "face.json"}], "variables": {"n": 0}, "states": [{"name": "a", "controllers": [
    {"type": "switch", "variable": "n", "cases": {"0": "A"}, "default": {"type": "subgraph", "graph": "face", "target": "grin"}}]}])",
      driven_graphs};
  player.wait(1);
  player.set("n", 1);
  EXPECT_DOUBLE_EQ(player.request("a").eta, 0.2);
  player.wait(1);
  EXPECT_EQ(player.heard({request_ended}), "face:grin:arrived@1.2 a:arrived@1.2");
}

TEST(Drive, IsMadeEvenByAStateThatIsLeftAtOnce) {
  Player player{R"("graphs": [{"file": "face.json"}], "states": [
    {"name": "a", "controllers": [{"type": "subgraph", "graph": "face", "target": "grin"}], "transitions": [{"to": "b", "window": "any"}]},
    {"name": "b", "controllers": []}])",
                driven_graphs};
  player.request("b");
  player.wait(1);
  EXPECT_EQ(player.heard({request_ended}), "b:arrived@0.2 face:grin:arrived@1");
}

TEST(Signals, RunAfterTheStepInOrderAndMayRequest) {
  Player player{chain};
  std::string calls;
  player.signals().left.connect(
      [&](const Event& event) { calls += '/' + player.graph().state(event.state).name; });
  player.signals().entered.connect(
      [&](const Event& event) { calls += player.graph().state(event.state).name; });
  player.signals().arrived.connect([&](const Event& /*event*/) {
    calls += '!';
    EXPECT_EQ(player.now(), to_time(calls.size() < 7 ? 0.5 : 1));
    EXPECT_FALSE(player.update(1));
    if (player.state() == "b") player.request("a");
  });
  player.request("b");
  player.update(0.5);
  player.update(0.5);
  EXPECT_EQ(calls, "a/ab!/ba!");
}

}  // namespace
}  // namespace segue::test
