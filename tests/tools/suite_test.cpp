#include <segue/scenario/suite.hpp>

#include <gmock/gmock.h>

#include <segue/scenario/coverage.hpp>
#include <segue/scenario/stage.hpp>

#include "folders.hpp"
#include "tools/files.hpp"

namespace segue::scenario {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Harness harness_for(const std::string& commands) {
  return test::harness_with({{"t.scenario", "graph g.json\n" + commands}, {"g.json", R"({
    "clips": {"A": {"duration": 1, "events": [{"name": "tick", "at": 0.5}]}},
    "states": [{"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b"}]},
               {"name": "b", "clip": "A", "loop": true, "transitions": [{"to": "c"}]},
               {"name": "c", "clip": "A", "loop": true}],
    "transitions": [{"from": "*", "to": "a"}]})"}});
}

TEST(Suite, ShowsTheTimelineUpToTheFirstFailure) {
  const TestResult result =
      test_scenario("t.scenario", harness_for("wait 100\nrequest b\nexpect state c\nwait 1"));
  EXPECT_FALSE(result.passed());
  EXPECT_THAT(result.report(), HasSubstr("t.scenario:4:1: error[expectation]: expect state c"));
  EXPECT_THAT(result.failed_rates, ElementsAre(1, 7, 60, 144));
  ASSERT_EQ(result.timeline.size(), 30);
  EXPECT_THAT(result.timeline.front(), HasSubstr("..."));
  EXPECT_THAT(result.timeline[27], HasSubstr("request b"));
  EXPECT_THAT(result.timeline.back(), HasSubstr("FAILED"));
}

TEST(Suite, NamesTheFrameRatesThatFail) {
  struct FewSteps : Observer {
    int steps = 0;
    void started(const Stage& /*stage*/) override { steps = 0; }
    void stepped(const Stage& /*stage*/) override { ++steps; }
  } counter;
  Harness harness = harness_for("wait 1\nexpect few steps");
  harness.commands.push_back({"expect few steps", [&](Words&) -> Action {
                                return
                                    [&](Stage& stage) { stage.expect_near(0, counter.steps, 10); };
                              }});
  const TestResult result = test_scenario("t.scenario", harness, {.observers = {&counter}});
  EXPECT_THAT(result.failed_rates, ElementsAre(60, 144));
  EXPECT_THAT(result.report(), HasSubstr("actual 60"));
}

TEST(Suite, DoesNotPassAScenarioThatExpectsNothing) {
  EXPECT_THAT(test_scenario("t.scenario", harness_for("wait 1")).report(),
              HasSubstr("no-expectations"));
  EXPECT_FALSE(test_scenario("t.scenario", harness_for("wait 1")).passed());
  EXPECT_TRUE(test_scenario("t.scenario", harness_for("wait until a within 1")).passed());
}

TEST(Suite, DoesNotPassAPathWithoutScenarios) {
  EXPECT_EQ(find_scenarios(test::source_folder() / "planner").error().front().code, "no-scenarios");
  EXPECT_EQ(find_scenarios(test::source_folder() / "none").error().front().code, "unreadable-file");
}

TEST(Coverage, ListsWhatNoRunReached) {
  Coverage coverage;
  const auto missed = [&](const std::string& commands) {
    const TestOptions options{.observers = {&coverage}};
    EXPECT_TRUE(test_scenario("t.scenario", harness_for(commands), options).passed());
    std::vector<std::string> names;
    for (const Coverage::Item& item : coverage.items()) {
      if (!item.reached) names.push_back(item.name);
    }
    return names;
  };
  EXPECT_THAT(missed("request b\nwait until b within 1"), ElementsAre("b -> c", "c", "* -> a"));
  EXPECT_THAT(missed("teleport c\nrequest a\nwait until a within 1"), ElementsAre("b -> c"));
}

}  // namespace
}  // namespace segue::scenario
