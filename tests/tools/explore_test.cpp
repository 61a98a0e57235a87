#include <segue/check/explore.hpp>

#include <gmock/gmock.h>

#include <segue/scenario/scenario.hpp>

#include "folders.hpp"
#include "tools/files.hpp"

namespace segue::check {
namespace {

using testing::HasSubstr;

// Controllers with a fault each, which shows only while `faulty` holds.

struct Faulty {
  Condition faulty;
  template <class Self>
  static void describe(Fields<Self>& fields) {
    fields.required("faulty", &Faulty::faulty, "When it misbehaves");
  }
};

/// Never finishes.
struct Staller : Faulty {
  static void describe(Fields<Staller>& fields) { Faulty::describe(fields); }
  Timing timing(Query& query) const {
    query.ends_by_itself(1);
    return {};
  }
  void update(Context& context, double /*seconds*/, float /*weight*/) const {
    if (context.seconds() >= 1 && !context.value(faulty)) context.finish();
  }
};

/// Tells the planner one length, and takes another once it is entered.
struct Liar : Faulty {
  struct State {
    bool late = false;
  };
  static void describe(Fields<Liar>& fields) { Faulty::describe(fields); }
  void enter(Context& context, State& state) const { state.late = context.value(faulty); }
  Timing timing(Query& /*query*/, State& state) const { return {state.late ? 3.0 : 1.0}; }
};

/// Cuts to another clip after half a second.
struct Cutter : Faulty {
  ClipId first{};
  ClipId second{};
  static void describe(Fields<Cutter>& fields) {
    Faulty::describe(fields);
    fields.required("first", &Cutter::first, "Plays first");
    fields.required("second", &Cutter::second, "Takes over");
  }
  struct State {
    bool cuts = false;
  };
  Timing timing(Query& query, State& state) const {
    if (query.entering()) state.cuts = query.value(faulty);
    return {1, true};
  }
  void mix(Mixer& mixer, const State& state) const {
    const Time cut = mixer.clock().started + to_time(0.5);
    if (mixer.now() < cut) mixer.mix_again_at(cut);
    mixer.play(state.cuts && mixer.now() >= cut ? second : first, mixer.clock().playhead(1));
  }
};

struct Planted {
  std::string graph;
  scenario::Harness harness;

  /// `controller` lies on the way from `idle` to `goal`.
  explicit Planted(const std::string& controller)
      : graph{R"({"assets": ["probe.gltf"], "variables": {"load": 0, "other": 0}, "states": [
          {"name": "idle", "clip": "Rest", "loop": true, "transitions": [{"to": "work"}, {"to": "aside"}]},
          {"name": "aside", "clip": "Base", "loop": true, "transitions": [{"to": "idle"}]},
          {"name": "work", "controllers": [{)" +
              controller + R"(}], "transitions": [{"to": "goal"}]},
          {"name": "goal", "clip": "Reach", "loop": true, "transitions": [{"to": "idle"}]}]})"},
        harness{test::harness_with({{"test.graph.json", graph}})} {
    harness.registry.add<Staller>("staller");
    harness.registry.add<Liar>("liar");
    harness.registry.add<Cutter>("cutter");
  }

  [[nodiscard]] Exploration explore(std::uint64_t seed = 0) const {
    return check::explore(test::load_text(graph, {}, harness.registry), harness,
                          {.seed = seed, .runs = 20});
  }

  [[nodiscard]] scenario::RunResult replay(const Discovery& discovery) const {
    const auto script =
        scenario::parse_scenario("graph test.graph.json\n" + discovery.commands, "t", harness);
    return run(script.value(), harness);
  }
};

/// The fault is found, its scenario is short and fails, and that passes once the fault is mended.
void expect_found(const std::string& controller, const std::string& code) {
  const Planted planted{controller + R"(, "faulty": "load > 2")"};
  const Planted mended{controller + R"(, "faulty": "false")"};
  const Exploration exploration = planted.explore();
  ASSERT_FALSE(exploration.discoveries.empty());
  for (const Discovery& discovery : exploration.discoveries) {
    SCOPED_TRACE(discovery.commands);
    EXPECT_EQ(discovery.diagnostic.code, code);
    EXPECT_THAT(discovery.commands, HasSubstr("set load "));
    EXPECT_LE(std::ranges::count(discovery.commands, '\n'), 9);
    const scenario::RunResult replayed = planted.replay(discovery);
    ASSERT_EQ(replayed.failures, 1);
    EXPECT_EQ(replayed.problems.front().code, "expectation");
    EXPECT_EQ(to_string(mended.replay(discovery).problems), "");
  }
  for (const Discovery& discovery : mended.explore().discoveries) {
    ADD_FAILURE() << discovery.commands;
  }
}

TEST(Explore, FindsARequestThatNeverEnds) {
  expect_found(R"("type": "staller")", "request-never-ends");
}

TEST(Explore, FindsAnEtaThatDoesNotComeTrue) { expect_found(R"("type": "liar")", "eta-untrue"); }

TEST(Explore, FindsAPoseJump) {
  expect_found(R"("type": "cutter", "first": "Rest", "second": "Base")", "pose-jump");
}

TEST(Explore, TellsAFastBlendFromACut) {
  const auto jumps = [](const std::string& duration) {
    const Actor actor = test::load_text(R"({"assets": ["probe.gltf"], "defaults": {"duration": )" +
                                        duration + R"(}, "states": [
        {"name": "a", "clip": "Rest", "loop": true, "transitions": [{"to": "b"}]},
        {"name": "b", "clip": "Reach", "loop": true}]})");
    return explore(actor, {}, {.runs = 3}).discoveries;
  };
  EXPECT_TRUE(jumps("0.005").empty());
  ASSERT_EQ(jumps("0").size(), 1);
  EXPECT_THAT(jumps("0").front().diagnostic.message, HasSubstr(R"(jumps by 4 from "a" to "b")"));
}

TEST(Explore, PlaysTheSameForTheSameSeed) {
  const Planted planted{R"("type": "staller", "faulty": "false")"};
  EXPECT_EQ(planted.explore(1).seconds, planted.explore(1).seconds);
  EXPECT_NE(planted.explore(1).seconds, planted.explore(2).seconds);
}

TEST(Explore, FindsARequestThatMissedItsOnlyWindow) {
  const Actor actor = test::load_text(R"({"clips": {"A": {"duration": 1}}, "states": [
      {"name": "a", "clip": "A", "transitions": [{"to": "b", "window": [0.1, 0.2]}]},
      {"name": "b", "clip": "A", "loop": true}]})");
  const Exploration exploration = explore(actor, {}, {.runs = 10});
  ASSERT_EQ(exploration.discoveries.size(), 1);
  EXPECT_THAT(exploration.discoveries.front().diagnostic.message, HasSubstr("has passed"));
}

TEST(Explore, FindsNothingInTheExamples) {
  for (const char* file : {"visitor/visitor", "visitor/body", "hero/hero", "popup/popup"}) {
    const Result<Actor> actor =
        load(test::source_folder() / "examples" / (std::string{file} + ".graph.json"));
    const Exploration exploration = explore(actor.value(), {}, {.runs = 10});
    EXPECT_GT(exploration.etas, 0) << file;
    for (const Discovery& discovery : exploration.discoveries) {
      ADD_FAILURE() << to_string(discovery.diagnostic) << '\n' << discovery.commands;
    }
  }
}

}  // namespace
}  // namespace segue::check
