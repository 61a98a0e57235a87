#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <segue/scenario/words.hpp>
#include <segue/segue.hpp>

namespace segue::scenario {

class Stage;

/// What a command does when its turn comes.
using Action = std::function<void(Stage&)>;

/// A command of the game's own.
struct Command {
  std::string name;  ///< One word or several, such as `expect coins`. The longest match is taken.
  /// Reads the rest of the line. It is also called before a run, to check the line, so it leaves
  /// all effects to the action.
  std::function<Action(Words&)> read;
};

/// What a game brings to its scenarios.
struct Harness {
  Registry registry = standard_registry();
  /// Makes, for each run, the object that controllers get from `Context::game`.
  std::function<std::shared_ptr<void>()> make_game;
  /// Besides the standard ones, or in place of those with the same name.
  std::vector<Command> commands;
  LoadOptions load;
};

}  // namespace segue::scenario
