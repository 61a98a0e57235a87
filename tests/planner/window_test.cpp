#include <gtest/gtest.h>

#include <segue/planner/cost_tables.hpp>
#include <segue/planner/window.hpp>

namespace segue {
namespace {

Progress one_second(Loop loop) {
  return {{{{}, 0, 1.0 / ticks_per_second}, loop}, never, Progress::Kind::clip};
}

Time opening(const Progress& progress, double opens, double closes, double from) {
  return next_opening({Window::Kind::range, opens, closes}, progress, {}, to_time(from));
}

TEST(Window, IncludesBothEndsToTheTick) {
  const Progress once = one_second({});
  EXPECT_EQ(opening(once, 0.3, 0.7, 0), to_time(0.3));
  EXPECT_EQ(opening(once, 0.3, 0.7, 0.7), to_time(0.7));
  EXPECT_EQ(opening(once, 0.3, 0.7, 0.7 + to_seconds(Time{1})), never);
  EXPECT_EQ(opening(once, 0.9, 1, 50), to_time(50));
}

TEST(Window, ALoopIsAtOneAsItWrapsButNotOnEntry) {
  const Progress loop = one_second({0, 1});
  EXPECT_EQ(opening(loop, 1, 1, 0), to_time(1));
  EXPECT_EQ(opening(loop, 1, 1, 3), to_time(3));
  EXPECT_EQ(opening(loop, 0, 0, 3), to_time(3));
  EXPECT_EQ(opening(loop, 0.9, 0.1, 2.5), to_time(2.9));
  EXPECT_EQ(opening(loop, 0.9, 0.1, 3.05), to_time(3.05));
}

TEST(Window, OpensOnlyInTheLeadInIfItLiesOutsideTheLoopRange) {
  const Progress loop = one_second({0.25, 0.75});
  EXPECT_EQ(opening(loop, 0.1, 0.2, 0), to_time(0.1));
  EXPECT_EQ(opening(loop, 0.1, 0.2, 0.3), never);
  EXPECT_EQ(opening(loop, 0.8, 0.9, 0), never);
}

TEST(Window, EndOpensEarlyOnlyForAClip) {
  Progress progress = one_second({0, 1});
  EXPECT_EQ(next_opening({Window::Kind::end}, progress, to_time(0.2), to_time(1.1)), to_time(1.8));
  progress.kind = Progress::Kind::length;
  EXPECT_EQ(next_opening({Window::Kind::end}, progress, to_time(0.2), to_time(1.1)), to_time(2));
}

TEST(Ramp, DoesNotDriftInADayOrStallAtATinyRate) {
  EXPECT_EQ(opening(one_second({0, 1}), 0.3, 0.3, 86'400), to_time(86'400.3));
  const Ramp slow{{}, 1e5, 1e-20};
  const Time at = slow.reaches(1e5 + 1e-6, {});
  EXPECT_TRUE(slow.reached(1e5 + 1e-6, at));
  EXPECT_FALSE(slow.reached(1e5 + 1e-6, at - Time{1}));
}

TEST(CostTables, PreferFewerHopsAndKeepGatedEdgesToTheirGoals) {
  const std::vector<CostTables::Edge> edges{
      {3, 2, {Time{1}, 1}}, {2, 0, {Time{1}, 1}}, {3, 0, {Time{2}, 1}}, {2, 1, {Time{1}, 1}, 0, 1}};
  const CostTables tables{4, 2, edges};
  std::vector<Cost> spare;
  EXPECT_EQ(tables.to(0, spare)[3], (Cost{Time{2}, 1}));
  EXPECT_EQ(tables.to(1, spare)[3], no_way);
}

}  // namespace
}  // namespace segue
