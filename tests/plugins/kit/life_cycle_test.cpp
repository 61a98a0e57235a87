// What a controller in a plugin library is told, and when.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "plugins/kit/trial.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class LifeCycle : public testing::TestWithParam<double> {
 protected:
  /// Any state may go to any other at any time, over half a second.
  [[nodiscard]] static Trial open_graph(const std::string& states,
                                        const std::vector<std::string>& targets) {
    std::string transitions;
    for (const std::string& target : targets) {
      transitions += fmt::format(R"({{"from": "*", "to": "{}", "window": "any"}},)", target);
    }
    return Trial{fmt::format(R"({{"variables": {{"v": 0}}, "defaults": {{"duration": 0.5}},
                                 "states": [{}], "transitions": [{}]}})",
                             states, transitions),
                 GetParam()};
  }

  /// A route from `from` to `to` through a state with these fields.
  [[nodiscard]] static Trial passage(const std::string& fields) {
    return Trial{R"({"variables": {"v": 0}, "defaults": {"duration": 0.25}, "states": [
      {"name": "from", "controllers": [], "transitions": [{"to": "via"}]},
      {"name": "via", "transitions": [{"to": "to"}], )" +
                     fields + R"(}, {"name": "to", "controllers": []}]})",
                 GetParam()};
  }

  [[nodiscard]] static std::string probe(const std::string& name, const std::string& more = "") {
    return fmt::format(
        R"({{"name": "{0}", "controllers": [{{"type": "probe", "tag": "{0}", {1}}}]}},)", name,
        more);
  }
};

INSTANTIATE_TEST_SUITE_P(Fps, LifeCycle, testing::ValuesIn(frame_rates),
                         testing::PrintToStringParamName{});

TEST_P(LifeCycle, LeavesBeforeTheNextEntersAndExitsOnceFadedOut) {
  Trial trial = open_graph(probe("a") + probe("b"), {"b"});
  trial.wait(1);
  trial.go("b");
  trial.wait(2);
  EXPECT_THAT(trial.heard(), ElementsAre("enter a 0", "leave a 1", "enter b 1", "exit a 1.5"));
  EXPECT_NEAR(trial.total("leave", "a"), 1, 1e-12);
  EXPECT_NEAR(trial.total("exit", "a"), 1.25, 1e-6);
}

TEST_P(LifeCycle, TeleportLeavesAndExitsAtOnce) {
  Trial trial = open_graph(probe("a") + probe("b") + probe("c"), {"b"});
  trial.go("b");
  trial.wait(0.25);
  static_cast<void>(trial.heard());
  ASSERT_TRUE(trial.character.teleport("c"));
  trial.wait(1);
  EXPECT_THAT(trial.heard(),
              ElementsAre("leave b 0.25", "exit a 0.25", "exit b 0.25", "enter c 0.25"));
}

TEST_P(LifeCycle, StateEnteredWhileItFadesRunsTwice) {
  Trial trial = open_graph(probe("a", R"("wakes": [1.375])") + probe("b"), {"a", "b"});
  trial.wait(1);
  trial.go("b");
  trial.wait(0.25);
  trial.go("a");
  trial.wait(2);
  EXPECT_THAT(trial.heard(),
              ElementsAre("enter a 0", "leave a 1", "enter b 1", "leave b 1.25", "enter a 1.25",
                          "wake a 1.375", "exit a 1.5", "exit b 1.75", "wake a 2.625"));
}

TEST_P(LifeCycle, CasesOfASwitchComeAndGoLikeStates) {
  Trial trial = open_graph(R"({"name": "s", "controllers": [{"type": "switch", "variable": "v",
    "fade": 0.25, "cases": {"0": {"type": "probe", "tag": "x"},
                            "1": {"type": "probe", "tag": "y", "wakes": [0.5]}}}]},)" +
                               probe("b"),
                           {"b"});
  trial.wait(1);
  ASSERT_TRUE(trial.character.set("v", 1));
  trial.wait(1);
  trial.go("b");
  trial.wait(1);
  EXPECT_THAT(trial.heard(), ElementsAre("enter x 0", "leave x 1", "enter y 1", "exit x 1.25",
                                         "wake y 1.5", "leave y 2", "enter b 2", "exit y 2.5"));
  EXPECT_NEAR(trial.total("exit", "x"), 1.125, 1e-6);
  EXPECT_NEAR(trial.total("exit", "y"), 0.875 + 0.25, 1e-6);
}

TEST_P(LifeCycle, GroupRunsOnWhileItsStatesChange) {
  Trial trial = open_graph(probe("out") + R"({"name": "g",
    "controllers": [{"type": "probe", "tag": "g"}], "states": [)" +
                               probe("a") + probe("b") + "]}",
                           {"g", "g/b", "out"});
  for (const char* state : {"g", "g/b", "out"}) {
    trial.wait(1);
    trial.go(state);
  }
  trial.wait(1);
  EXPECT_THAT(trial.heard(),
              ElementsAre("enter out 0", "leave out 1", "enter g 1", "enter a 1", "exit out 1.5",
                          "leave a 2", "enter b 2", "exit a 2.5", "leave b 3", "leave g 3",
                          "enter out 3", "exit b 3.5", "exit g 3.5"));
  EXPECT_NEAR(trial.total("exit", "g"), 2, 1e-6);
}

TEST_P(LifeCycle, EachActivationPastTheEighthStillLeavesAndExitsOnce) {
  std::string states;
  std::vector<std::string> names;
  for (char name = 'a'; name <= 'm'; ++name) states += probe(names.emplace_back(1, name));
  Trial trial = open_graph(states + R"({"name": "end", "controllers": []})", names);
  for (const std::string& name : std::span{names}.subspan(1)) {
    trial.wait(0.03125);
    trial.go(name);
  }
  EXPECT_EQ(trial.character.activations().size(), 8);
  trial.wait(1 - 12 * 0.03125);
  ASSERT_TRUE(trial.character.teleport("end"));
  trial.wait(0);

  std::map<char, std::string> calls;
  for (const std::string& line : trial.heard()) {
    calls[line[line.find(' ') + 1]] += line.substr(0, line.find(' ') + 1);
  }
  double weighted = 0;
  for (const std::string& name : names) {
    EXPECT_EQ(calls[name[0]], "enter leave exit ") << name;
    weighted += trial.total("exit", name);
  }
  EXPECT_NEAR(weighted, 1, 1e-4);
}

TEST_P(LifeCycle, WakesAtTheExactInstantOnItsStatesClock) {
  Trial trial = passage(
      R"("speed": 2, "controllers": [{"type": "probe", "tag": "p", "wakes": [0, 0.25, 0.5]}])");
  trial.wait(1);
  trial.go("via");
  EXPECT_THAT(trial.heard(), ElementsAre("enter p 1", "wake p 1"));
  trial.wait(1);
  EXPECT_THAT(trial.heard(), ElementsAre("wake p 1.125", "wake p 1.25"));
}

TEST_P(LifeCycle, StoppedClockPutsAWakeOff) {
  Trial trial = passage(R"("speedParam": {"param": "v"},
                           "controllers": [{"type": "probe", "tag": "p", "wakes": [0.5]}])");
  trial.go("via");
  trial.wait(2);
  ASSERT_TRUE(trial.character.set("v", 1));
  trial.wait(2);
  EXPECT_THAT(trial.heard(), ElementsAre("enter p 0", "wake p 2.5"));
}

TEST_P(LifeCycle, NeverWakesAfterItsExit) {
  Trial trial = open_graph(probe("a", R"("wakes": [0.75])") + probe("b"), {"b"});
  trial.go("b");
  trial.wait(0.5);
  EXPECT_EQ(trial.heard().back(), "exit a 0.5");
  trial.wait(2);
  EXPECT_THAT(trial.heard(), IsEmpty());
}

TEST_P(LifeCycle, LengthGivesAnExactEtaAndPlanningCallsNothing) {
  Trial trial = passage(R"("speed": 2, "controllers": [{"type": "switch", "variable": "v",
    "cases": {"0": {"type": "probe", "tag": "p", "length": 3}}}])");
  const Plan plan = trial.character.plan("to");
  EXPECT_TRUE(plan.exact);
  EXPECT_DOUBLE_EQ(plan.eta, 1.75);
  trial.wait(0);
  EXPECT_THAT(trial.heard(), IsEmpty());
  trial.go("to");
  trial.wait(3);
  EXPECT_DOUBLE_EQ(trial.arrived_at, 1.75);
}

TEST_P(LifeCycle, RouteWaitsForFinishWhateverTheEstimate) {
  for (const double estimate : {0.5, 4.0}) {
    Trial trial = passage(fmt::format(R"("controllers": [{{"type": "probe", "tag": "p",
      "estimate": {}, "wakes": [1.5], "finishes": true}}])",
                                      estimate));
    const Plan plan = trial.character.request("to");
    EXPECT_FALSE(plan.exact);
    EXPECT_DOUBLE_EQ(plan.eta, estimate + 0.25);
    trial.wait(1);
    EXPECT_EQ(trial.character.phase(), 0);
    EXPECT_DOUBLE_EQ(trial.character.plan("to").eta, std::max(estimate - 1, 0.0) + 0.25);
    trial.wait(0.5);
    EXPECT_TRUE(trial.character.plan("to").exact);
    trial.wait(5);
    EXPECT_DOUBLE_EQ(trial.arrived_at, 1.75);
  }
}

TEST_P(LifeCycle, StateEndsWhenItsLastControllerFinishes) {
  Trial trial = passage(R"("controllers": [
    {"type": "probe", "tag": "p", "estimate": 2, "wakes": [2], "finishes": true},
    {"type": "probe", "tag": "q", "estimate": 1, "wakes": [1], "finishes": true}])");
  EXPECT_DOUBLE_EQ(trial.character.request("to").eta, 2.25);
  trial.wait(5);
  EXPECT_DOUBLE_EQ(trial.arrived_at, 2.25);
}

TEST_P(LifeCycle, FinishingOnEntryHoldsNothingUp) {
  Trial trial = passage(R"("controllers": [
    {"type": "probe", "tag": "p", "estimate": 0, "wakes": [0], "finishes": true}])");
  EXPECT_DOUBLE_EQ(trial.character.request("to").eta, 0.5);
  trial.wait(5);
  EXPECT_DOUBLE_EQ(trial.arrived_at, 0.5);
}

TEST_P(LifeCycle, ReloadOfAnEditedGraphEntersWhatIsCurrentAfresh) {
  const std::string states = probe("a") + probe("b", R"("wakes": [1])");
  Trial trial = open_graph(states, {"b"});
  trial.go("b");
  trial.wait(0.25);
  static_cast<void>(trial.heard());
  ASSERT_TRUE(trial.character.reload(open_graph(states + probe("c"), {"b"}).character.graph()));
  trial.wait(0);
  EXPECT_THAT(trial.heard(),
              ElementsAre("exit a 0.25", "leave b 0.25", "exit b 0.25", "enter b 0.25"));
  trial.wait(2);
  EXPECT_THAT(trial.heard(), ElementsAre("wake b 1.25"));
}

TEST_P(LifeCycle, SnapshotHoldsItsStateAndItsWake) {
  Trial trial = open_graph(probe("a", R"("wakes": [1, 2])"), {});
  trial.wait(1.5);
  Snapshot snapshot;
  trial.character.save(snapshot);
  trial.wait(1);
  static_cast<void>(trial.heard());
  ASSERT_TRUE(trial.character.restore(snapshot));
  trial.wait(3);
  EXPECT_THAT(trial.heard(), ElementsAre("wake a 2"));
}

}  // namespace
}  // namespace segue::test
