// The `expect` commands.

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include <segue/graph/suggestion.hpp>
#include <segue/scenario/rounded.hpp>

#include "commands/commands.hpp"

namespace segue::scenario {
namespace {

/// A number and how near to it counts.
struct Amount {
  double value = 0;
  double tolerance = 0;

  explicit Amount(Words& words) : value{words.number()}, tolerance{words.tolerance()} {}

  void expect(Stage& stage, double actual) const { stage.expect_near(value, actual, tolerance); }
  void miss(Stage& stage, std::string why) const {
    stage.expect({false, rounded(value), std::move(why)});
  }
};

struct Point {
  glm::dvec3 value;
  double tolerance = 0;

  explicit Point(Words& words)
      : value{words.number("x"), words.number("y"), words.number("z")},
        tolerance{words.tolerance()} {}

  void expect(Stage& stage, const glm::dvec3& actual) const {
    const auto text = [](const glm::dvec3& point) {
      return fmt::format("{} {} {}", rounded(point.x), rounded(point.y), rounded(point.z));
    };
    const auto near = [&](int axis) { return std::abs(actual[axis] - value[axis]) <= tolerance; };
    stage.expect({near(0) && near(1) && near(2), text(value), text(actual)});
  }
};

Action state(Words& words) {
  return [id = words.state()](Stage& stage) {
    const State& expected = stage.graph().state(id);
    stage.expect({stage.character().is_in(id), expected.name,
                  stage.graph().state(stage.character().current(expected.graph)).name});
  };
}

Action never_entered(Words& words) {
  return [id = words.state()](Stage& stage) {
    const bool entered = stage.character().is_in(id) ||
                         stage.history().entered.contains(stage.graph().state(id).name);
    stage.expect({!entered, "never entered", entered ? "entered" : "never entered"});
  };
}

Action status(Words& words) {
  const std::string name = words.word("a status");
  std::vector<std::string_view> known;
  for (std::uint32_t i = 0; i <= index(Status::failed); ++i) {
    known.push_back(to_string(id_at<Status>(i)));
  }
  if (std::ranges::find(known, name) == known.end()) {
    words.fail("unknown-status", fmt::format(R"(no status "{}"{})", name, suggest(name, known)));
  }
  return [name](Stage& stage) {
    const std::string actual{to_string(stage.request_status())};
    stage.expect({actual == name, name, actual});
  };
}

/// A state on a route may go without its graph's prefix.
std::string read_hop(Words& words) {
  std::string name = words.word("a state");
  if (words.actor() == nullptr) return name;
  const Graph& graph = words.actor()->graph;
  const auto has = [&](const Machine& one) {
    return graph.find_state(one.prefix + name).has_value();
  };
  if (std::ranges::none_of(graph.machines(), has)) words.fail(graph.find_state(name).error());
  return name;
}

Action route(Words& words) {
  std::vector<std::string> names;
  while (!words.at_end()) names.push_back(read_hop(words));
  return [names](Stage& stage) {
    const Graph& graph = stage.graph();
    const StateId target = stage.character().target(stage.request_graph());
    const std::string& prefix = graph.machine(stage.request_graph()).prefix;
    std::span<const Hop> hops;
    if (target != StateId::none) hops = stage.character().plan(target).hops;

    const auto is_named = [&](const Hop& hop, const std::string& name) {
      const Result<StateId> id = graph.find_state(name.starts_with(prefix) ? name : prefix + name);
      return id && graph.contains(*id, hop.to);
    };
    const auto text = [](const auto& states) {
      return states.empty() ? "no hops" : fmt::format("{}", fmt::join(states, " "));
    };
    std::vector<std::string_view> actual;
    for (const Hop& hop : hops) actual.push_back(graph.local_name(hop.to));
    stage.expect({std::ranges::equal(hops, names, is_named), text(names), text(actual)});
  };
}

Action eta(Words& words) {
  const StateId target = words.state();
  return [target, seconds = Amount{words}](Stage& stage) {
    const Plan plan = stage.character().plan(target);
    if (plan.status == Status::planned) return seconds.expect(stage, plan.eta);
    seconds.miss(stage,
                 fmt::format("{}: {}", to_string(plan.status), explain(stage.graph(), plan)));
  };
}

Action weight(Words& words) {
  const ClipId clip = words.clip();
  return [clip, weight = Amount{words}](Stage& stage) {
    double sum = 0;
    for (const Play& play : stage.character().mix().plays) {
      if (play.clip == clip) sum += play.weight;
    }
    weight.expect(stage, sum);
  };
}

/// An expectation of a number that `measure` takes from a clip's newest play.
Action of_newest_play(ClipId clip, Words& words, double (*measure)(const Clip&, const Play&)) {
  return [clip, measure, amount = Amount{words}](Stage& stage) {
    const std::span<const Play> plays = stage.character().mix().plays;
    const auto newest = std::ranges::find(plays.rbegin(), plays.rend(), clip, &Play::clip);
    if (newest == plays.rend()) return amount.miss(stage, "not playing");
    amount.expect(stage, measure(stage.graph().clip(clip), *newest));
  };
}

Action time(Words& words) {
  return of_newest_play(words.clip(), words,
                        [](const Clip&, const Play& play) -> double { return play.time; });
}

Action frame(Words& words) {
  const ClipId id = words.clip();
  if (words.actor() != nullptr && !words.problem() &&
      words.actor()->graph.clip(id).frames.times.empty()) {
    words.fail("wrong-type", R"(this clip has no numbered frames; use "expect time")");
  }
  return of_newest_play(id, words, [](const Clip& clip, const Play& play) {
    return frame_at(clip.frames, play.time);
  });
}

Action event(Words& words) {
  const std::string name = words.word("an event");
  return [name, count = words.count("a count")](Stage& stage) {
    const auto found = stage.history().events.find(name);
    const std::size_t actual = found == stage.history().events.end() ? 0 : found->second;
    const std::string hint = actual == 0 ? suggest_event(stage, name) : "";
    // A controller may emit any name, so a near miss cannot be refused.
    if (count == 0 && !hint.empty()) {
      const std::string message = fmt::format(R"(no clip has an event "{}"{})", name, hint);
      stage.report({{{}, {}, "unknown-event", message, Severity::warning}});
    }
    stage.expect({actual == count, std::to_string(count), std::to_string(actual) + hint});
  };
}

Action that(Words& words) {
  return [condition = words.rest("a condition")](Stage& stage) {
    Result<bool> holds = stage.character().holds(condition);
    if (holds) return stage.expect({*holds, "true", *holds ? "true" : "false"});
    for (const Diagnostic& problem : holds.error()) {
      stage.report({{{}, {}, problem.code, problem.message}});
    }
  };
}

Action joint(Words& words) {
  const std::size_t joint = words.joint();
  return [joint, place = Point{words}](Stage& stage) {
    place.expect(stage, glm::dvec3{stage.joints()[joint][3]});
  };
}

Action morph(Words& words) {
  const std::size_t morph = words.morph();
  return [morph, weight = Amount{words}](Stage& stage) {
    weight.expect(stage, stage.morphs()[morph]);
  };
}

Action root(Words& words) {
  return [travel = Point{words}](Stage& stage) {
    travel.expect(stage, stage.character().root_total().translation);
  };
}

}  // namespace

std::span<const StandardCommand> expect_commands() {
  static constexpr std::array<StandardCommand, 13> commands{{
      {"expect state", state},
      {"expect never", never_entered},
      {"expect status", status},
      {"expect route", route},
      {"expect eta", eta},
      {"expect weight", weight},
      {"expect time", time},
      {"expect frame", frame},
      {"expect event", event},
      {"expect that", that},
      {"expect joint", joint},
      {"expect morph", morph},
      {"expect root", root},
  }};
  return commands;
}

}  // namespace segue::scenario
