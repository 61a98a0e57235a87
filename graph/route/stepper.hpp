#pragma once

#include <optional>

#include <segue/graph/event.hpp>

#include "play/activity.hpp"
#include "play/timing_pass.hpp"
#include "route/rules.hpp"

namespace segue {

struct Answer;

/// Where a hop syncs or drives, what comes of it depends on when it starts. A request that is
/// blocked there is tried again at these intervals, until each clock has been round once.
inline constexpr Time retry_interval{ticks_per_second / 60};

/// How a state is entered.
struct Entry {
  StateId to{};
  Time blend{};
  Curve curve = Curve::linear;
  TransitionId transition = TransitionId::none;
  std::string_view cause;  ///< If it is not a transition.
  bool afresh = false;     ///< Its groups start again too, and it takes no phase from the last.
  bool one_shot = false;
  ClipId clip{};  ///< For the state that plays one.
  std::optional<double> phase;
};

/// Whether a group is among those that an entry leaves or enters, given the innermost that stays.
[[nodiscard]] inline bool is_inside(StateId group, StateId kept) {
  return kept == StateId::none || group > kept;
}

/// Moves cursors: it starts transitions, follows routes and passes requests down to driven graphs.
/// The running character and the planner's forecast are both steppers.
class Stepper : public Effects {
 public:
  Stepper(Inputs& inputs, const World& world, Scratch* scratch)
      : definition_{inputs.definition}, inputs_{inputs}, world_{world}, scratch_{scratch} {}

  /// The next instant at which `graph` has something to do, unless an input changes first.
  [[nodiscard]] Time due(GraphId graph, Time now) {
    if (world_.cursor(graph).stale) schedule(graph, now);
    return world_.cursor(graph).due;
  }

  /// Does the one thing that is first in order among those that are due.
  void step(GraphId graph, Time now);

  void start(GraphId graph, TransitionId transition, Time now);

 protected:
  ~Stepper() = default;

  /// Starts the controllers of the state that the cursor has just moved to from `left`, and of its
  /// groups inside `kept`, and gives the cursor its outline.
  virtual void activate(GraphId graph, const Entry& entry, const Cursor& left, StateId kept,
                        Time now) = 0;
  virtual void emit(const Event& event) = 0;

  void enter(GraphId graph, const Entry& entry, Time now);
  /// Runs the controllers of a state that is being entered, and sets the cursor's outline.
  void outline_entry(const Entry& entry, const Cursor& left, const Running& activation, Time now);
  /// Starts the controllers of a group that is being entered.
  void enter_group(const Running& activation, Time now);

  /// Makes the requests that `graph` has just asked for, and tells whether there were any.
  bool take_up_drives(GraphId graph, Time now);
  /// Makes `answer` the graph's request, in place of any other.
  void accept(GraphId graph, StateId target, const Answer& answer, Time now);
  void end_request(GraphId graph, Status status, Time now);
  /// Fails whatever drives `graph`, unless that has already got what it asked for.
  void break_drive(GraphId graph, std::string_view why, Time now);
  /// Lets go of the graphs that are driven from inside `kept`'s members, but not by `kept`.
  void release_drives(GraphId graph, StateId kept);
  /// Tells the graphs above that `graph` has done what their routes did not foresee.
  void unsettle_drivers(GraphId graph, bool exact_too);

  void drive(StateId owner, StateId target, double hold, bool until_end, Time now) final;

  [[nodiscard]] Rules rules(GraphId graph, Time now) const { return {inputs_, world_, graph, now}; }

  const Definition& definition_;
  Inputs& inputs_;
  World world_;
  Scratch* scratch_;  ///< Null outside a forecast.

 private:
  void schedule(GraphId graph, Time now);
  [[nodiscard]] Start next_move(GraphId graph, Time now);
  [[nodiscard]] Time drive_ends(GraphId graph, Time now);
  [[nodiscard]] TransitionId draw_among_rivals(GraphId graph, TransitionId first, Time now);
  void move(GraphId graph, Time now);
  void replan(GraphId graph, Time now);
  void retry(GraphId graph, Time now);
  void follow(GraphId graph, const Answer& answer, Time now);
  /// Has the blocked requests of the graphs above planned anew, as `graph` has moved on.
  void rouse_drivers(GraphId graph);
  void take_up_drive(GraphId graph, Time now);
  void arrive(GraphId graph, Time now);
  void end_drive(GraphId graph, Time at);
  /// The cursor of whatever drives `graph`, if this world has it.
  [[nodiscard]] Cursor* driver(GraphId graph) const;
};

}  // namespace segue
