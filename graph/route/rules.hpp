#pragma once

#include <span>

#include "route/inputs.hpp"

namespace segue {

/// When a transition can start.
struct Start {
  Time at = never;
  Hold hold = Hold::none;  ///< The last thing that it waits for, or what shuts it.
  TransitionId transition = TransitionId::none;
  Delay delay;
};

/// The transition rules for one graph at one instant. They change no cursor, and both the running
/// character and the planner's forecast go by them, which is what keeps an ETA true.
class Rules {
 public:
  Rules(Inputs& inputs, const World& world, GraphId graph, Time now)
      : inputs_{inputs},
        definition_{inputs.definition},
        world_{world},
        graph_{graph},
        cursor_{world.cursor(graph)},
        now_{now} {}

  /// When `exit` starts as a route's next hop, if nothing else does first.
  [[nodiscard]] Start hop(TransitionId exit) const;

  /// When `exit` starts by itself, if nothing else does first.
  [[nodiscard]] Start automatic(TransitionId exit) const;

  /// The automatic interrupt that starts first.
  [[nodiscard]] Start first_interrupt() const { return first_of(interrupts()); }

  /// Of those that start soonest, the first in file order.
  [[nodiscard]] Start first_of(std::span<const TransitionId> exits) const;

  /// Whether only a new plan can get a route past this hop. Another graph's move may yet open it.
  [[nodiscard]] bool is_shut(const Start& hop) const;

  /// Whether `start` would be the second of its transition at this instant.
  [[nodiscard]] bool repeats(const Start& start) const;

  [[nodiscard]] std::span<const TransitionId> interrupts() const {
    return definition_.logic(cursor_.state).interrupts;
  }

  /// The automatic exits that do not interrupt.
  [[nodiscard]] std::span<const TransitionId> others() const {
    if (cursor_.one_shot) return {&definition_.logic(graph_).one_shot_back, 1};
    return definition_.logic(cursor_.state).automatic;
  }

  /// Calls `visit(exit, destination)` in file order.
  template <class Visit>
  void for_each_exit(Visit visit) const {
    if (cursor_.one_shot) visit(definition_.logic(graph_).one_shot_back, cursor_.resting);
    for (const TransitionId exit : definition_.state(cursor_.state).exits) {
      if (!cursor_.one_shot || definition_.transition(exit).interrupt) {
        visit(exit, destination(exit));
      }
    }
  }

  [[nodiscard]] StateId destination(TransitionId exit) const {
    const StateId to = definition_.transition(exit).to;
    return to == StateId::none ? cursor_.resting : to;
  }

  /// How the current state's phase runs, with its end as far as that is known.
  [[nodiscard]] Progress progress() const;

  /// Whether a graph that the current state or one of its groups drives has yet to arrive.
  [[nodiscard]] bool is_driving() const;

 private:
  // Each of these puts `start` off until one more rule is met.
  void wait_for_game(Start& start) const;
  void meet_conditions(Start& start, bool counts_on_game) const;
  void meet_window(Start& start) const;
  void meet_event(Start& start, const Window& window) const;
  /// For a clip without the event: one cycle later than it would have started, or at the end.
  void wait_out_cycle(Start& start) const;

  /// Whether `event` is among the `enterAt` of the state that `exit` leads to.
  [[nodiscard]] bool lets_in(TransitionId exit, const ClipEvent& event) const;
  /// Whether the playing clip has such an event.
  [[nodiscard]] bool has_event(TransitionId exit) const;
  /// Whether `exit` has begun to wait out a cycle.
  [[nodiscard]] bool is_delayed(TransitionId exit) const;
  [[nodiscard]] const Playhead& cycle() const;
  void consult_clock() const;

  Inputs& inputs_;
  const Definition& definition_;
  const World& world_;
  GraphId graph_;
  const Cursor& cursor_;
  Time now_;
};

}  // namespace segue
