#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <segue/graph/event.hpp>

namespace segue::scenario {

class Stage;

/// The outcome of an `expect` or a `wait until`.
struct Expectation {
  bool held = false;
  std::string expected;
  std::string actual;
};

/// What a `print` command asks for, other than a plan.
enum class Print : std::uint8_t { mix, pose, why, hash };

/// Follows a run. The stage gives the character, the time and the command being run.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void started(const Stage& /*stage*/) {}
  /// Before each command runs.
  virtual void command(const Stage& /*stage*/) {}
  /// Before each update of the character.
  virtual void stepping(const Stage& /*stage*/, double /*seconds*/) {}
  /// After each update, and its events.
  virtual void stepped(const Stage& /*stage*/) {}
  virtual void event(const Stage& /*stage*/, const Event& /*event*/) {}
  /// The answer to a `request`, or without `requested` to a `print plan`.
  virtual void planned(const Stage& /*stage*/, const Plan& /*plan*/, bool /*requested*/) {}
  virtual void checked(const Stage& /*stage*/, const Expectation& /*expectation*/) {}
  virtual void print(const Stage& /*stage*/, Print /*what*/, GraphId /*graph*/) {}
  /// A failed expectation, a refused command or a warning.
  virtual void problem(const Stage& /*stage*/, const Diagnostic& /*problem*/) {}
  virtual void finished(const Stage& /*stage*/) {}
};

}  // namespace segue::scenario
