// The commands that change the character without moving time.

#include <array>

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>

#include "commands/commands.hpp"

namespace segue::scenario {
namespace {

Action set(Words& words) {
  const VariableId variable = words.variable();
  return [variable, value = words.value(variable)](Stage& stage) {
    stage.accept(stage.character().set(variable, to_value(value)));
  };
}

Action trigger(Words& words) {
  const VariableId trigger = words.variable();
  if (words.actor() != nullptr && !words.problem()) {
    const Variable& variable = words.actor()->graph.variable(trigger);
    if (variable.type != ValueType::trigger) {
      words.fail("wrong-type", fmt::format(R"("{}" is a variable, not a trigger)", variable.name));
    }
  }
  return [trigger](Stage& stage) { stage.accept(stage.character().trigger(trigger)); };
}

Action speed(Words& words) {
  return [speed = words.number("a speed", 0, max_rate)](Stage& stage) {
    stage.accept(stage.character().set_speed(speed));
  };
}

Action request(Words& words) {
  const StateId target = words.state();
  const auto within = words.take("within") ? std::optional{words.seconds()} : std::nullopt;
  return [=](Stage& stage) { stage.request(target, within); };
}

Action cancel(Words& words) {
  const auto graph = words.at_end() ? std::nullopt : std::optional{words.graph()};
  return [graph](Stage& stage) {
    stage.accept(stage.character().cancel(graph.value_or(stage.request_graph())));
  };
}

Action teleport(Words& words) {
  const StateId state = words.state();
  const auto phase = words.take("at") ? std::optional{words.number("a phase", 0, 1)} : std::nullopt;
  return [=](Stage& stage) { stage.accept(stage.character().teleport(state, phase)); };
}

/// A state, a clip, or `graph:clip`.
bool is_playable(const Graph& graph, std::string_view name) {
  const std::size_t colon = name.rfind(':');
  return graph.find_state(name) || graph.find_clip(name) ||
         (graph.find_clip(name.substr(colon + 1)) && graph.find_graph(name.substr(0, colon)));
}

Action play(Words& words) {
  const std::string name = words.word("a clip or a state");
  if (words.actor() != nullptr && !is_playable(words.actor()->graph, name)) {
    Suggestion suggestion{name};
    for (const Clip& clip : words.actor()->graph.clips()) suggestion.consider(clip.name);
    for (const State& state : words.actor()->graph.states()) suggestion.consider(state.name);
    words.fail("unknown-clip", fmt::format(R"(no clip or state "{}"{})", name, suggestion.text()));
  }
  return [name](Stage& stage) { stage.accept(stage.character().play(name)); };
}

Action reset(Words& /*words*/) { return &Stage::reset; }

Action save(Words& words) {
  return [name = words.word("a name")](Stage& stage) { stage.save(name); };
}

Action restore(Words& words) {
  return [name = words.word("a name")](Stage& stage) { stage.restore(name); };
}

Action reload(Words& words) {
  words.changes_graph();
  const std::filesystem::path file = words.at_end() ? std::filesystem::path{} : words.path();
  return [file](Stage& stage) { stage.reload(file); };
}

/// What a recording holds in place of a call that has no command.
Action not_replayable(Words& words) {
  return [call = words.rest("a call")](Stage& stage) {
    stage.report({{{},
                   {},
                   "not-replayable",
                   fmt::format("the recording stops here: no command replays {}", call)}});
    stage.stop();
  };
}

}  // namespace

std::span<const StandardCommand> input_commands() {
  static constexpr std::array<StandardCommand, 12> commands{{
      {"set", set},
      {"trigger", trigger},
      {"speed", speed},
      {"request", request},
      {"cancel", cancel},
      {"teleport", teleport},
      {"play", play},
      {"reset", reset},
      {"save", save},
      {"restore", restore},
      {"reload", reload},
      {"not-replayable", not_replayable},
  }};
  return commands;
}

Action read_message(Words& words) {
  Result<MotionMessage> message = parse_motion_message(words.rest("a message"));
  if (!message) {
    const Diagnostic& problem = message.error().front();
    words.fail(problem.code, problem.message, static_cast<std::size_t>(problem.at.column - 1));
    return {};
  }
  if (message->source.find('.') != std::string::npos) words.changes_graph();
  return [message = std::move(*message)](Stage& stage) { stage.send(message); };
}

}  // namespace segue::scenario
