// The `print` commands. Observers do the printing.

#include <array>

#include "commands/commands.hpp"

namespace segue::scenario {
namespace {

template <Print what>
Action print(Words& /*words*/) {
  return [](Stage& stage) { stage.notify(&Observer::print, what, GraphId::root); };
}

Action plan(Words& words) {
  return [target = words.state()](Stage& stage) {
    stage.notify(&Observer::planned, stage.character().plan(target), false);
  };
}

Action why(Words& words) {
  const auto graph = words.at_end() ? std::nullopt : std::optional{words.graph()};
  return [graph](Stage& stage) {
    stage.notify(&Observer::print, Print::why, graph.value_or(stage.request_graph()));
  };
}

}  // namespace

std::span<const StandardCommand> print_commands() {
  static constexpr std::array<StandardCommand, 5> commands{{
      {"print mix", print<Print::mix>},
      {"print pose", print<Print::pose>},
      {"print hash", print<Print::hash>},
      {"print plan", plan},
      {"print why", why},
  }};
  return commands;
}

}  // namespace segue::scenario
