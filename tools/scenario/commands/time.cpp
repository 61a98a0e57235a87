// The commands that move time.

#include <array>

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>
#include <segue/scenario/rounded.hpp>

#include "commands/commands.hpp"

namespace segue::scenario {
namespace {

/// Assets hold their times as floats, so a clip of 0.8 s may last a few nanoseconds more.
constexpr double grace_seconds = 1e-6;

Action wait(Words& words) {
  const std::string next = Words{words}.word("seconds");
  if (const std::string hint = suggest(next, std::array{"until"}); !hint.empty()) {
    words.fail("unknown-command", fmt::format(R"(no command "wait {}"{})", words.word(""), hint));
  }
  return [seconds = words.seconds()](Stage& stage) { stage.wait(seconds); };
}

Action step(Words& words) {
  return [seconds = words.seconds()](Stage& stage) { stage.step(seconds); };
}

double read_limit(Words& words) {
  words.require("within");
  return words.seconds();
}

bool wait_within(Stage& stage, double limit, const Stage::Awaited& awaited) {
  return stage.wait(limit, awaited) || (!stage.stopped() && stage.step(grace_seconds, awaited));
}

void conclude(Stage& stage, const Expectation& expectation) {
  if (stage.stopped()) return;
  stage.expect(expectation);
  if (!expectation.held) stage.stop();
}

std::string whereabouts(const Stage& stage, GraphId graph) {
  const Character& character = stage.character();
  std::string text = "in " + stage.graph().state(character.current(graph)).name;
  const StateId target = character.target(graph);
  if (target == StateId::none) return text + " with no request";
  const Plan plan = character.plan(target);
  if (plan.status != Status::planned) return text + ": " + explain(stage.graph(), plan);
  return text + fmt::format(", with {} s to go to {}", rounded(plan.eta, 5),
                            stage.graph().state(target).name);
}

Action wait_until(Words& words) {
  const StateId state = words.state();
  return [state, limit = read_limit(words)](Stage& stage) {
    const Stage::Awaited settles = [&](const Event& event) {
      return event.kind == Event::Kind::settled && stage.graph().contains(state, event.state);
    };
    // What earlier commands have caused starts first, and may take the character away.
    const bool was_there = stage.character().has_settled_in(state);
    const bool at_once = stage.step(0, was_there ? Stage::Awaited{} : settles);
    const bool arrived =
        at_once || stage.character().has_settled_in(state) || wait_within(stage, limit, settles);
    const State& awaited = stage.graph().state(state);
    conclude(stage, {arrived, fmt::format("{} within {} s", awaited.name, rounded(limit)),
                     arrived ? "arrived" : whereabouts(stage, awaited.graph)});
  };
}

Action wait_until_event(Words& words) {
  const std::string name = words.word("an event");
  return [name, limit = read_limit(words)](Stage& stage) {
    const bool fired = wait_within(stage, limit, [&](const Event& event) {
      using enum Event::Kind;
      if (event.kind == motion_ended) return name == answer_to(MotionMessage::Verb::remove);
      return (event.kind == point || event.kind == span_start) && event.name == name;
    });
    conclude(stage, {fired, fmt::format("{} within {} s", name, rounded(limit)),
                     fired ? "fired" : "none" + suggest_event(stage, name)});
  };
}

}  // namespace

std::span<const StandardCommand> time_commands() {
  static constexpr std::array<StandardCommand, 4> commands{{
      {"wait", wait},
      {"step", step},
      {"wait until", wait_until},
      {"wait until event", wait_until_event},
  }};
  return commands;
}

}  // namespace segue::scenario
