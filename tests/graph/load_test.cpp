#include <gmock/gmock.h>

#include "graph/graphs.hpp"

namespace segue::test {
namespace {

using testing::HasSubstr;

std::string state_problems(const std::string& fields) {
  return problems_of(R"("variables": {"n": 0, "b": false, "t": "x"}, "states": [{"name": "a", )" +
                     fields + "}]");
}

TEST(Load, ListsAllProblemsInOrderWithPlacesAndSuggestions) {
  const auto loaded = try_load(R"({
  "clips": {"Idle": {"duration": 1}}, "variables": {"speed": 0},
  "states": [
    {"name": "sitting", "clip": "idle", "lopp": true,
     "transitions": [{"to": "siting", "when": "1 < sped", "duration": "long"}]}
  ]})");
  EXPECT_EQ(
      to_string(loaded.error()),
      "main.json:4:33: error[unknown-clip]: no clip \"idle\"; did you mean \"Idle\"?\n"
      "main.json:4:41: error[unknown-key]: no field \"lopp\" here; did you mean \"loop\"?\n"
      "main.json:5:29: error[unknown-state]: no state \"siting\"; did you mean \"sitting\"?\n"
      "main.json:5:52: error[unknown-variable]: no variable \"sped\"; did you mean \"speed\"?\n"
      "main.json:5:71: error[wrong-type]: \"duration\" must be a number, not the string "
      "\"long\"\n");
}

TEST(Load, GivesEachInvalidValueItsCodeAndOnlyThat) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("loop": true)", "animator-state-source"},
      {R"("clip": "A", "clips": ["B"])", "animator-state-source"},
      {R"("clips": [])", "animator-state-source"},
      {R"("clip": 3)", "wrong-type"},
      {R"("clip": "A", "loop": true, "once": {})", "animator-once-invalid"},
      {R"("clip": "A", "speed": -1)", "animator-speed-invalid"},
      {R"("clip": "A", "speedParam": {"param": "b"})", "wrong-type"},
      {R"("clip": "A", "loopStart": 0.5)", "animator-loop-range-invalid"},
      {R"("clips": ["A"], "loop": true, "loopEnd": 0.5)", "animator-loop-range-invalid"},
      {R"("clip": "A", "loop": true, "loopStart": 0.5, "loopEnd": 0.5)",
       "animator-loop-range-invalid"},
      {R"("clip": "A", "loop": true, "loopEnd": 1.5)", "animator-loop-range-invalid"},
      {R"("blend": {"points": [{"play": "A", "weight": 1, "loopEnd": 0.5}]})",
       "animator-loop-range-invalid"},
      {R"("clip": "A", "enterAt": ["foot"])", "animator-event-invalid"},
      {R"("clip": "A", "sync": "marker")", "unknown-value"},
      {R"("clip": "A", "length": [2, 1])", "out-of-range"},
      {R"("clip": "A", "startPhase": 2)", "out-of-range"},
      {R"("clip": "A", "clip": "A")", "repeated-key"},
      {R"("clip": "A", "transitions": [{}])", "missing-key"},
      {R"("clip": "A", "transitions": [{"to": "a", "window": [0, 1, 2]}])", "wrong-type"},
      {R"("clip": "A", "transitions": [{"to": "a", "cost": -1}])", "out-of-range"},
      {R"("clip": "A", "transitions": [{"to": "a", "when": "n"}])", "wrong-type"},
      {R"("clip": "A", "transitions": [{"to": "a", "when": "t == 1"}])", "wrong-type"},
      {R"("clip": "A", "transitions": [{"to": "a", "when": "n = 1"}])", "expression-syntax"},
      {R"x("clip": "A", "transitions": [{"to": "a", "when": "mx(n, 1) > 0"}])x",
       "unknown-function"},
      {R"("controllers": [{"type": "swich"}])", "unknown-controller"},
      {R"("controllers": [7])", "wrong-type"},
      {R"("controllers": [{"type": "switch", "variable": "n", "cases": {"x": "A"}}])",
       "wrong-type"},
      {R"("controllers": [{"type": "subgraph", "graph": "main", "target": "a"}])", "other-graph"},
      {R"("blend": {"param": "n", "points": [{"play": "A", "at": 1}, {"play": "B", "at": 1}]})",
       "invalid-point"},
      {R"("states": [])", "no-states"},
      {R"("include": "main.json")", "file-cycle"},
      {R"("include": "gone.json")", "unreadable-file"}};
  for (const auto& [fields, code] : cases) {
    EXPECT_THAT(state_problems(fields),
                testing::MatchesRegex("main.json:1:[0-9]+: error\\[" + code + "\\][^\n]*\n"))
        << fields;
  }
}

TEST(Load, SaysWhatToWriteInPlaceOfCommonMistakes) {
  const auto when = [](const std::string& condition) {
    return state_problems(R"("clip": "A", "transitions": [{"to": "a", "when": ")" + condition +
                          "\"}]");
  };
  EXPECT_THAT(when("b and b"), HasSubstr("did you mean \"&&\"?"));
  EXPECT_THAT(when("not b"), HasSubstr("did you mean \"!\"?"));
  EXPECT_THAT(when("t == camera"), HasSubstr("single quotes"));
  EXPECT_THAT(state_problems(R"("clip": "A", "once": {"next": "a"})"), HasSubstr("there are then"));
  EXPECT_THAT(state_problems(R"("blend": {"type": "blend"})"), HasSubstr("without its \"type\""));
}

struct Watcher {
  Input variable;

  static void describe(Fields<Watcher>& f) { f.optional("variable", &Watcher::variable, ""); }
};

TEST(Load, NeverLeavesAControllerWithAnIdThatNamesNothing) {
  const auto read = [](const std::filesystem::path& /*path*/, std::size_t /*limit*/) {
    return Result<std::string>{
        R"({"states": [{"name": "a", "controllers": [{"type": "watcher"}]}]})"};
  };
  Registry registry;
  EXPECT_THAT(to_string(load_graph("a", registry, {read}).error()),
              HasSubstr("is its plugin loaded?"));
  registry.add<Watcher>("watcher");
  EXPECT_THAT(to_string(load_graph("a", registry, {read}).error()),
              HasSubstr("\"variable\" is missing"));
}

TEST(Load, RefusesFilesThatAreNotGraphs) {
  EXPECT_THAT(to_string(try_load("[]").error()), HasSubstr("a graph file must be an object"));
  EXPECT_THAT(to_string(try_load("{}").error()), HasSubstr("\"states\" is missing"));
  EXPECT_THAT(to_string(try_load(R"({"version": 2})").error()), HasSubstr("unknown-version"));
  EXPECT_THAT(problems_of(R"("states": [{"name": "a", "clip": "A"}, {"name": "a", "clip": "A"}])"),
              HasSubstr("repeated-name"));
}

TEST(Load, AClipWhoseDurationIsWrongIsStillKnown) {
  EXPECT_THAT(
      problems_of(R"("clips": {"A": {"duration": "1"}}, "states": [{"name": "a", "clip": "A"}])"),
      testing::MatchesRegex("[^\n]*wrong-type[^\n]*\n"));
}

TEST(Load, RefusesAVariableWhoseTypeClashesBetweenGraphs) {
  const std::string states = R"("states": [{"name": "a", "clip": "A"}])";
  EXPECT_THAT(problems_of(R"("variables": {"v": 0}, "graphs": [{"file": "b.json"}], )" + states,
                          {{"b.json", R"("variables": {"v": true}, )" + states}}),
              HasSubstr("b.json:1:21: error[type-clash]"));
}

TEST(Load, AnIncludeKeepsItsOwnStartDefaultsAndWildcards) {
  Player player{
      R"("states": [{"name": "out", "clip": "A", "loop": true, "transitions": [{"to": "bench"}]},
                              {"name": "bench", "include": "parts\\bench.json"}])",
      {{"parts/bench.json", R"("start": "sit", "defaults": {"duration": 0.5},
                   "states": [{"name": "read", "clip": "B", "loop": true}, {"name": "sit", "clip": "C", "loop": true}],
                   "transitions": [{"from": "*", "to": "read"}])"}}};
  const Plan plan = player.plan("bench/read");
  EXPECT_EQ(player.route(plan), "bench/sit bench/read");
  EXPECT_DOUBLE_EQ(plan.eta, 0.7);
}

TEST(Load, OrdersExitsFromTheInsideOut) {
  const Graph graph = graph_of(R"("states": [
    {"name": "g", "transitions": [{"to": "outer"}], "states": [
      {"name": "h", "transitions": [{"to": "inner"}], "states": [
        {"name": "a", "clip": "A", "once": {"then": "then"}, "transitions": [{"to": "own"}]}]}]},
    {"name": "own", "clip": "A"}, {"name": "then", "clip": "A"}, {"name": "inner", "clip": "A"},
    {"name": "outer", "clip": "A"}, {"name": "top", "clip": "A"}],
    "transitions": [{"from": "*", "to": "top"}, {"from": "*", "to": "g"}, {"from": "*", "to": "own", "except": "g/h"},
                    {"from": "g", "to": "g", "self": true}])");
  std::string order;
  for (const TransitionId exit : graph.state(*graph.find_state("g/h/a")).exits) {
    order += graph.state(graph.transition(exit).to).name + ' ';
  }
  EXPECT_EQ(order, "own then inner outer top g/h/a ");
}

TEST(Load, TwoFilesMayMeanDifferentClipsByOneName) {
  Player player{R"("graphs": [{"file": "face.json"}], "states": [{"name": "a", "clip": "A"}])",
                {{"face.json",
                  R"("clips": {"A": {"duration": 3}}, "states": [{"name": "a", "clip": "A"}])"}}};
  player.wait(2);
  EXPECT_FLOAT_EQ(player.mix().plays[0].time, 1);
  EXPECT_FLOAT_EQ(player.mix().plays[1].time, 2);
}

TEST(Expression, FollowsTheUsualPrecedenceAndEachFunctionsRule) {
  const Player player{
      R"("name": "body", "variables": {"n": 2, "b": true, "t": "ice cream", "速さ": 3},
                         "states": [{"name": "g", "states": [{"name": "a", "clip": "A"}]}, {"name": "z", "clip": "A"}])"};
  for (const char* truth : {"1 + n * 3 == 7",
                            "-n ** 2 == -4",
                            "n ** 3 ** 2 == 512",
                            "n ** -1 == .5",
                            "8 / n / n == 2",
                            "5 - n - 1 == 2",
                            "b || b && !b",
                            "t == 'ice cream' && t != 'ice'",
                            "速さ >= 3",
                            "abs(-n) == max(1, min(n, 5))",
                            "clamp(n, 0, 1) == 1",
                            "sin(0) + cos(0) == 1",
                            "match(1.25, 1) == 0.75",
                            "match_2d(0.5, 0, n, 1.5) == 0.25",
                            "match_range(9, 0, 1, 1) == 1",
                            "match_range(-9, 0, 0, 1) == 1",
                            "match_range(3, 0, 1, 5) == 0.5",
                            "match_range_2d(1, 0, 2, 3, 1, 0, 4, 5) == 0.125",
                            "in('g') && in('body:g/a') && !in('z')",
                            "!failed",
                            "1e3 == 1000"}) {
    EXPECT_EQ(player.holds(truth).value_or(false), true) << truth;
  }
  EXPECT_EQ(player.holds("n > 2").value(), false);
  for (const char* wrong :
       {"", "n +", "(b", "b b", "'open", "min(1) > 0", "!n", "1 < n < 3", "in(g)", "1e999 > 0"}) {
    EXPECT_FALSE(player.holds(wrong)) << wrong;
  }
}

}  // namespace
}  // namespace segue::test
