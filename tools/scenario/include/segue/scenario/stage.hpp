#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <segue/plugins/messages.hpp>
#include <segue/scenario/scenario.hpp>

namespace segue::scenario {

/// What has happened since the start. It goes by name, so that it outlasts a reload.
struct History {
  std::set<std::string, std::less<>> entered;
  std::map<std::string, std::size_t, std::less<>> events;
  std::map<MotionId, std::string> aliases;
  std::string request_graph;  ///< The graph of the latest request; empty before the first.
  /// How the latest request was refused or ended; nothing while it is under way.
  std::optional<Status> request_end;
};

/// One run of a scenario: the character, and what commands do to it and ask of it.
class Stage {
 public:
  using Awaited = std::function<bool(const Event&)>;

  /// The scenario and the harness must outlive it.
  Stage(const Scenario& scenario, const Harness& harness, RunOptions options);

  /// Runs one line, which need not be from the scenario's own text.
  void execute(Line line);
  /// Tells the observers that the run is over. Call it once, last.
  [[nodiscard]] RunResult finish();

  [[nodiscard]] Character& character() { return character_; }
  [[nodiscard]] const Character& character() const { return character_; }
  [[nodiscard]] const Actor& actor() const { return actor_; }
  [[nodiscard]] const Graph& graph() const { return actor_.graph; }
  [[nodiscard]] const History& history() const { return history_; }
  /// What the harness's `make_game` made.
  template <class Game>
  [[nodiscard]] Game& game() const {
    return *static_cast<Game*>(game_.get());
  }

  /// The command being run, without its comment, and its place.
  [[nodiscard]] std::string_view command() const { return command_; }
  [[nodiscard]] Position position() const { return position_; }
  /// The sum of the steps so far. Unlike the character's clock, it never goes back.
  [[nodiscard]] Time elapsed() const { return elapsed_; }
  [[nodiscard]] std::size_t failures() const { return result_.failures; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  /// The graph of the latest request, or else the root.
  [[nodiscard]] GraphId request_graph() const;
  [[nodiscard]] Status request_status() const;
  /// Each joint's matrix in scene space, and each morph's weight.
  [[nodiscard]] std::vector<glm::mat4> joints() const;
  [[nodiscard]] std::vector<float> morphs() const;

  /// @name Time
  /// Each stops at the first event that `awaited` accepts, and tells whether there was one.

  /// One update.
  bool step(double seconds, const Awaited& awaited = {});
  /// Updates of one frame each, the last one shorter.
  bool wait(double seconds, const Awaited& awaited = {});

  /// @name Calls that the history has to know of

  void request(StateId target, std::optional<double> within = {});
  void reset();
  void save(const std::string& name);
  void restore(const std::string& name);
  /// An empty path reads the present graph's file again.
  void reload(const std::filesystem::path& file);
  void send(const MotionMessage& message);

  /// @name Results

  /// Counts it, and reports it at the command's line if it did not hold.
  void expect(const Expectation& expectation);
  void expect_near(double expected, double actual, double tolerance = default_tolerance);
  /// Reports a call's problems, if it has any, at the command's line.
  template <class T>
  bool accept(const Result<T>& result) {
    if (!result) report(result.error());
    return result.has_value();
  }
  void report(Diagnostics problems);
  /// Skips the rest of the scenario.
  void stop() { stopped_ = true; }

  /// Calls that member of each observer.
  template <class... Parameters, class... Arguments>
  void notify(void (Observer::*member)(const Stage&, Parameters...),
              const Arguments&... arguments) const {
    for (Observer* observer : options_.observers) (observer->*member)(*this, arguments...);
  }

 private:
  struct Saved {
    Snapshot snapshot;
    History history;
  };

  void note(const Event& event);
  void note_pending();
  void answer(MotionMessage::Verb verb, std::string_view alias, Time time);

  const Scenario& scenario_;
  const Harness& harness_;
  RunOptions options_;
  std::shared_ptr<void> game_;
  Actor actor_;
  Character character_;
  MotionPlayer motions_;
  History history_;
  std::map<std::string, Saved> saved_;
  RunResult result_;
  std::string command_;
  Position position_;
  Time elapsed_{};
  std::size_t pending_noted_ = 0;
  bool stopped_ = false;
};

}  // namespace segue::scenario
