#include <segue/check/latency.hpp>

#include <cmath>

#include <gtest/gtest.h>

#include "tools/files.hpp"

namespace segue::check {
namespace {

/// From `a`, with the given fields, to `b`.
Latency latency(const std::string& a, const std::string& b = R"("clip": "A")",
                const Settings& settings = {}) {
  const Actor actor = test::load_text(
      R"({"clips": {"A": {"duration": 2, "events": [{"name": "step", "at": 0.25}, {"name": "step", "at": 0.5}]}},
          "variables": {"x": 0}, "graphs": [{"name": "body", "file": "body.json"}],
          "states": [{"name": "a", )" +
          a + R"(}, {"name": "b", )" + b + "}]}",
      {{"body.json",
        R"({"states": [{"name": "up", "controllers": [], "transitions": [{"to": "down", "duration": 1}]},
                                    {"name": "down", "controllers": []}]})"}});
  std::vector<Latency> all;
  EXPECT_TRUE(measure_latencies(actor, settings, [&](const Latency& one) { all.push_back(one); }));
  EXPECT_EQ(all.size(), 4);
  EXPECT_EQ(all.at(1).status, Status::unreachable);
  return all.front();
}

void expect_range(const Latency& latency, double best, double worst) {
  EXPECT_EQ(latency.status, Status::planned) << latency.reason;
  EXPECT_NEAR(latency.best, best, 1e-5);
  EXPECT_NEAR(latency.worst, worst, 1e-5);
}

TEST(Latency, IsWorstJustAfterAWindowCloses) {
  expect_range(
      latency(R"("clip": "A", "loop": true, "transitions": [{"to": "b", "window": [0.31, 0.32]}])"),
      0.2, 2.18);
}

TEST(Latency, IsWorstOnEntryToAStateThatMustPlayOut) {
  expect_range(latency(R"("clip": "A", "transitions": [{"to": "b"}])"), 0.2, 2);
}

TEST(Latency, IsWorstJustAfterTheEventThatATargetWaitsFor) {
  expect_range(latency(R"("clip": "A", "loop": true, "transitions": [{"to": "b"}])",
                       R"("clip": "A", "enterAt": ["step"])"),
               0.2, 1.7);
}

TEST(Latency, SpansTheWholeOfADrivingState) {
  expect_range(
      latency(
          R"("controllers": [{"type": "subgraph", "graph": "body", "target": "down", "hold": 3}],
                          "transitions": [{"to": "b"}])"),
      0.2, 4.2);
}

TEST(Latency, HasNoWorstWhereAWindowCanBeMissed) {
  const Latency missed =
      latency(R"("clip": "A", "transitions": [{"to": "b", "window": [0.3, 0.5]}])");
  EXPECT_NEAR(missed.best, 0.2, 1e-5);
  EXPECT_TRUE(std::isinf(missed.worst));
  EXPECT_NE(missed.reason.find("has passed"), std::string::npos);
}

TEST(Latency, AssumesWhatAConditionNeedsUnlessItWasGiven) {
  const std::string a =
      R"x("clip": "A", "loop": true, "transitions": [{"to": "b", "when": "x == 7 && in('body:up')"}])x";
  expect_range(latency(a), 0.2, 0.2);
  EXPECT_EQ(latency(a).assumed, (Settings{{VariableId{}, 7.0}}));
  EXPECT_EQ(latency(a, R"("clip": "A")", {{VariableId{}, 1.0}}).status, Status::blocked);
}

}  // namespace
}  // namespace segue::check
