#include <gmock/gmock.h>

#include "plugins/kit/trial.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string door(const std::string& fields) {
  return R"({"variables": {"visits": 0, "busy": false, "label": "Shut"}, "triggers": {"slam": 1},
    "defaults": {"duration": 0.5}, "states": [
    {"name": "shut", "controllers": [], "transitions": [
      {"to": "open"}, {"to": "broken", "when": "slam", "auto": true}]},
    {"name": "open", "length": 1, "transitions": [{"to": "shut", "auto": true}],
     "controllers": [{"type": "actions", )" +
         fields + R"(}]}, {"name": "broken", "controllers": []}]})";
}

TEST(Actions, SetEachKindOfVariableInOrder) {
  Trial trial{door(R"(
    "enter": [{"set": "visits", "value": "visits + 1"}, {"set": "visits", "value": "visits * 3"},
              {"set": "busy", "value": true}, {"set": "label", "text": "Come in"}],
    "leave": [{"set": "busy", "value": false}, {"set": "slam"}])")};
  trial.go("open");
  EXPECT_EQ(trial.character.get("visits"), Value{3.0});
  EXPECT_EQ(trial.character.get("busy"), Value{true});
  EXPECT_EQ(trial.character.get("label"), Value{std::string_view{"Come in"}});
  trial.wait(1);
  EXPECT_EQ(trial.character.get("busy"), Value{false});
  trial.wait(1);
  EXPECT_EQ(trial.character.current(), trial.character.graph().find_state("broken"));
}

TEST(Actions, EmitAtTheExactInstantIfTheirConditionHolds) {
  for (const double fps : frame_rates) {
    Trial trial{door(R"("enter": [{"emit": "sound", "text": "creak", "value": "visits + 0.5"},
                                  {"emit": "never", "when": "busy"}],
                        "leave": [{"emit": "sound", "text": "thud", "when": "!busy"}])"),
                fps};
    trial.wait(0.25);
    trial.go("open");
    trial.wait(3);
    EXPECT_THAT(trial.heard(), ElementsAre("sound creak 0.25", "sound thud 1.25"));
    EXPECT_EQ(trial.total("sound", "creak"), 0.5);
  }
}

TEST(Actions, MakeAPlanThatReadsWhatTheySetAnEstimate) {
  Trial trial{R"({"variables": {"short": false}, "defaults": {"duration": 0}, "states": [
    {"name": "a", "controllers": [], "transitions": [{"to": "b"}]},
    {"name": "b", "length": 2,
     "controllers": [{"type": "actions", "enter": [{"set": "short", "value": true}]}],
     "transitions": [{"to": "c"}, {"to": "c", "when": "short", "window": [0.5, 1]}]},
    {"name": "c", "controllers": []}]})"};
  EXPECT_FALSE(trial.character.request("c").exact);
  trial.wait(3);
  EXPECT_EQ(trial.arrived_at, 1);
}

TEST(Actions, RefuseAValueThatDoesNotFitTheVariable) {
  for (const auto& [action, problem] : std::initializer_list<std::pair<std::string, const char*>>{
           {R"({"set": "visits", "text": "a"})", "a number variable takes"},
           {R"({"set": "visits", "value": 1, "text": "a"})", "a number variable takes"},
           {R"({"set": "busy", "value": 1})", "a boolean variable takes"},
           {R"({"set": "label"})", "a text variable takes"},
           {R"({"set": "slam", "value": true})", "a trigger takes"},
           {R"({"set": "vists", "value": 1})", R"(did you mean "visits")"},
           {R"({"set": "slam", "emit": "slam"})", "action-invalid"},
           {"{}", "action-invalid"}}) {
    EXPECT_THAT(problems_of(door("\"leave\": [\n" + action + "]")),
                testing::AllOf(HasSubstr("json:7:"), HasSubstr(problem)));
  }
}

}  // namespace
}  // namespace segue::test
