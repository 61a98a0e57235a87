#pragma once

#include "route/stepper.hpp"

namespace segue {

/// Runs a copy of the world ahead. The caller moves its first graph; the graphs beneath that move
/// by themselves, exactly as they will when the time comes.
class Rehearsal final : public Stepper {
 public:
  struct Outcome {
    Time at = never;
    Reason reason;  ///< What it waited for last, or what shut it.
  };

  Rehearsal(Inputs& inputs, const World& world, Scratch& scratch)
      : Stepper{inputs, world, &scratch}, graph_{world.graphs.first} {}

  /// Runs until `exit` is about to start.
  [[nodiscard]] Outcome depart(TransitionId exit, Time now);

  /// Runs until the current state has arrived.
  [[nodiscard]] Outcome arrive(Time now);

  /// The outline of a state that is entered at time 0 from nowhere.
  [[nodiscard]] Outline outline_alone(StateId state);

 private:
  template <class Wait>
  Outcome run(Time now, Wait wait);
  /// Which graph has something to do next, and when, given that the first one has at `own`.
  [[nodiscard]] std::pair<Time, GraphId> first_to_move(Time own, Time now);
  /// For giving up while the driven graphs are under way: the least that the wait can take.
  [[nodiscard]] Outcome least_outcome(const Start& own, const Reason& reason, Time now);
  /// Whether some graph that `graph` drives is on its way to ending the drive.
  [[nodiscard]] bool makes_headway(GraphId graph, Time now);
  /// A graph that the first one waits for and whose request is blocked, or null.
  [[nodiscard]] const Cursor* blocked_drive() const;

  void activate(GraphId graph, const Entry& entry, const Cursor& left, StateId kept,
                Time now) override;
  void emit(const Event& /*event*/) override {}
  double draw(const DrawPlace& /*place*/) override { return 0.5; }
  void report(StateId /*state*/, std::string_view /*code*/, std::string_view /*text*/) override {}
  void retire(StateId /*state*/, const Instance& /*instance*/, bool /*gone*/) override {}

  GraphId graph_;
};

}  // namespace segue
