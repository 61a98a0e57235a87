#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <segue/scenario/words.hpp>
#include <segue/segue.hpp>

namespace segue::editor {

/// The editor's character, with its recent past to rewind to and the inputs that it was given.
class Playback {
 public:
  explicit Playback(const Graph& graph);

  [[nodiscard]] const Character& character() const { return character_; }
  [[nodiscard]] double time() const { return to_seconds(time_); }

  // After a rewind, each of these lets go of what came later.

  Result<void> step(double seconds);
  Result<void> request(const std::string& state);
  Result<void> teleport(const std::string& state);
  Result<void> cancel(const std::string& graph);
  Result<void> set(const std::string& variable, const scenario::Literal& value);
  Result<void> trigger(const std::string& name);

  /// Goes to the last step that ended by `seconds`, or else to the oldest that is kept.
  Result<void> rewind(double seconds);
  Result<void> reload(const Graph& graph) { return character_.reload(graph); }

  /// Commands that play the same from the start, and expect the states that it went through.
  [[nodiscard]] std::string scenario() const;

 private:
  struct Moment {
    Time time{};
    Snapshot snapshot;
    std::size_t inputs = 0;  ///< How many had been given.
  };

  struct Input {
    Time time{};
    std::string expectations;  ///< Of the states just before it.
    std::string command;
  };

  void keep_moment();
  void let_go_of_future();
  Result<void> give(const std::string& command, const std::function<Result<void>()>& call);
  [[nodiscard]] std::string expect_states() const;

  Character character_;
  Time time_{};
  std::deque<Moment> moments_;
  std::vector<Input> inputs_;
  std::optional<std::size_t> rewound_to_;  ///< Among `moments_`.
};

}  // namespace segue::editor
