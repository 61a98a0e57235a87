#pragma once

#include <optional>

#include <segue/graph/plan.hpp>
#include <segue/planner/window.hpp>

#include "expr/program.hpp"

namespace segue {

/// The clip whose events a state keeps time by: the first that fires them.
struct Lead {
  Playhead playhead;
  ClipId clip{};
  bool exists = false;
  bool changes = false;  ///< Another clip will take over from it.

  friend bool operator==(const Lead&, const Lead&) = default;
};

/// What the transition rules need to know of a state's controllers.
struct Outline {
  Progress progress;
  Lead lead;
  Time expected_end{};       ///< When the unfinished are expected to have finished.
  std::uint32_t enders = 0;  ///< A hash of which controllers end the state; 0 if none does.
  bool unfinished = false;   ///< A controller has yet to call `finish`.
  bool guessed = false;      ///< Its timing may turn out otherwise, with no change of input.
};

/// A graph's pending or latest request.
struct Request {
  Reads reads = 0;  ///< What its route depends on.
  StateId target = StateId::none;
  std::uint32_t hops = 0;  ///< How many are still to start.
  Reason reason;
  Status status = Status::none;
  bool may_cut = false;   ///< It was made after the present blend began.
  bool outdated = false;  ///< It is to be planned anew.
  bool exact = false;

  [[nodiscard]] bool pending() const {
    return status == Status::planned || status == Status::blocked;
  }
};

/// What a state or group of another graph wants of this one.
struct Drive {
  enum class Stage : std::uint8_t { none, wanted, travelling, holding };

  /// Seconds to hold. While `holding`, the position at which the target's clip ends.
  double hold = 0;
  StateId owner = StateId::none;
  StateId target = StateId::none;
  Stage stage = Stage::none;
  bool until_end = false;
};

/// A transition that waits out one cycle for an `enterAt` event that the clip does not have.
struct Delay {
  double since = 0;  ///< The position at which it would have started.
  TransitionId transition = TransitionId::none;
};

/// Where one graph stands: all that its transitions depend on, besides variables. The running
/// character and the planner's forecast move it by the same rules.
struct Cursor {
  StateId state = StateId::none;
  StateId resting = StateId::none;  ///< The last state that was not a one-shot.
  Time entered{};
  Time blend_end{};
  double length = 0;  ///< What was drawn for the state's `length`.
  Outline outline;
  Request request;
  Drive drive;
  Delay delay;

  Time due{};                              ///< The next instant at which it has something to do,
  TransitionId move = TransitionId::none;  ///< and the transition that starts then, if one does.
  TransitionId first_move = TransitionId::none;  ///< In a forecast, the first that it started.

  /// How many more times a blocked request is to be tried, in case time alone opens a way.
  std::uint16_t retries = 0;
  bool stale = true;  ///< `due` and `move` need working out again.
  bool settled = false;
  bool one_shot = false;  ///< `play` entered the state.
  bool failed = false;
  bool circling = false;  ///< The transitions that started as the state was entered now rest.
  bool circle_reported = false;
};

}  // namespace segue
