// Compares the planner with a search of every route, by rules written out again in whole numbers.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "graph/random_graphs.hpp"

namespace segue::test {
namespace {

// Times are in hundredths of a second, and phases in tenths.

struct PlainExit {
  int to;
  int duration;
  int cost;
  int opens;  ///< -1 for "any", -2 for "end".
  int closes;
  bool interrupt;
  bool shut;
};

struct PlainState {
  int length;
  bool loops;
  bool through;
  std::vector<PlainExit> exits;

  [[nodiscard]] bool is_open(const PlainExit& exit, int age) const {
    const int place = loops ? age % length : std::min(age, length);
    const bool wraps = loops && age > 0 && place == 0;
    if (exit.opens == -1) return true;
    if (exit.opens == -2) return wraps || place >= length - exit.duration;
    const auto holds = [&](int at) {
      const bool after = at * 10 >= exit.opens * length;
      const bool before = at * 10 <= exit.closes * length;
      return exit.opens <= exit.closes ? after && before : after || before;
    };
    return holds(place) || (wraps && holds(length));
  }
};

struct PlainRoute {
  int cost = 0;
  int eta = 0;
  std::vector<int> exits;  ///< Each by its number among its state's.
  std::string names;

  [[nodiscard]] auto rank() const { return std::tuple{cost, exits.size(), exits}; }
};

class PlainGraph {
 public:
  explicit PlainGraph(Dice& dice) : states_(3 + dice.below(4)) {
    for (PlainState& state : states_) {
      state = {10 * (2 + dice.below(9)), !dice.one_in(3), !dice.one_in(8), {}};
      for (int count = 1 + dice.below(3); count > 0; --count) {
        state.exits.push_back({dice.below(states_.size()), 5 * dice.below(9),
                               dice.one_in(6) ? 20 : 0,
                               dice.one_in(2) ? -1 - dice.below(2) : dice.below(11), dice.below(11),
                               dice.one_in(8), dice.one_in(12)});
      }
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(states_.size()); }

  [[nodiscard]] std::string fields() const {
    std::string clips;
    std::string states;
    for (int i = 0; i < size(); ++i) {
      const PlainState& state = states_[i];
      clips += fmt::format(R"("C{}": {{"duration": {}}},)", i, state.length / 100.0);
      states += fmt::format(
          R"({{"name": "{0}", "clip": "C{0}", "loop": {1}, "through": {2}, "transitions": [)", i,
          state.loops, state.through);
      for (const PlainExit& exit : state.exits) {
        const std::string window =
            exit.opens < 0 ? (exit.opens == -1 ? "\"any\"" : "\"end\"")
                           : fmt::format("[{}, {}]", exit.opens / 10.0, exit.closes / 10.0);
        states += fmt::format(
            R"({{"to": "{}", "duration": {}, "cost": {}, "window": {}, "interrupt": {}, "when": {}}},)",
            exit.to, exit.duration / 100.0, exit.cost / 100.0, window, exit.interrupt, !exit.shut);
      }
      states += "]},\n";
    }
    return "\"clips\": {" + clips + "}, \"states\": [" + states + "]";
  }

  /// From state 0 at the given age. No best route takes a transition twice, but for its first.
  [[nodiscard]] std::optional<PlainRoute> best(int age, int target) {
    best_.reset();
    search(0, age, age, target, {});
    return best_;
  }

 private:
  void search(int from, int age, int ready, int target, const PlainRoute& so_far) {
    const PlainState& state = states_[from];
    for (std::size_t i = 0; i < state.exits.size(); ++i) {
      const PlainExit& exit = state.exits[i];
      int leaves = exit.interrupt ? age : ready;
      while (leaves < 1000 && !state.is_open(exit, leaves)) ++leaves;
      if (exit.shut || leaves == 1000 || std::ranges::count(taken_, &exit) > 0) continue;
      const int took = leaves - age + (exit.to == target ? exit.duration : 0);
      PlainRoute route{
          so_far.cost + took + exit.cost, so_far.eta + took, so_far.exits,
          fmt::format("{}{}{}", so_far.names, so_far.names.empty() ? "" : " ", exit.to)};
      route.exits.push_back(static_cast<int>(i));
      if (best_ && route.rank() > best_->rank()) continue;
      if (exit.to == target) {
        best_ = route;
      } else if (states_[exit.to].through) {
        taken_.push_back(&exit);
        search(exit.to, 0, exit.duration, target, route);
        taken_.pop_back();
      }
    }
  }

  std::vector<PlainState> states_;
  std::vector<const PlainExit*> taken_;
  std::optional<PlainRoute> best_;
};

TEST(BestRoute, EqualsTheBestThatBruteForceFinds) {
  int long_routes = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    Dice dice{seed};
    PlainGraph plain{dice};
    Player player{plain.fields()};
    const int age = dice.below(150);
    player.wait(age / 100.0);
    for (int target = 1; target < plain.size(); ++target) {
      SCOPED_TRACE(
          fmt::format("seed {}, age {}, target {}\n{}", seed, age, target, plain.fields()));
      const Plan plan = player.plan(std::to_string(target));
      const std::optional<PlainRoute> best = plain.best(age, target);
      ASSERT_EQ(plan.status == Status::planned, best.has_value());
      if (!best) continue;
      ASSERT_EQ(player.route(plan), best->names);
      ASSERT_NEAR(plan.eta, best->eta / 100.0, 1e-12);
      ASSERT_TRUE(plan.exact);
      long_routes += plan.hops.size() > 2 ? 1 : 0;
    }
  }
  EXPECT_GT(long_routes, 100);
}

}  // namespace
}  // namespace segue::test
