#include "route/rehearsal.hpp"

namespace segue {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr std::size_t most_steps = 1'000;  // So that any long search is a fault.
#else
constexpr std::size_t most_steps = 200'000;  // For one answer; past them it is an estimate.
#endif
constexpr int most_idle_steps = 128;  // For what is waited on to come about by itself.

/// What the first graph waits for, as things stand.
struct Waiting {
  Start own;
  bool for_others = false;  ///< Only a move of another graph can end the wait.
  bool overtaken = false;   ///< The interrupt starts first.
};

}  // namespace

const Cursor* Rehearsal::blocked_drive() const {
  for (const GraphId driven : world_.beneath(graph_)) {
    const Cursor& cursor = world_.cursor(driven);
    if (cursor.drive.stage == Drive::Stage::travelling && !cursor.request.outdated &&
        cursor.request.status == Status::blocked) {
      return &cursor;
    }
  }
  return nullptr;
}

bool Rehearsal::makes_headway(GraphId graph, Time now) {
  for (const GraphId driven : world_.beneath(graph)) {
    const Cursor& cursor = world_.cursor(driven);
    if (!world_.drives(graph, driven)) continue;
    // A route that is only an estimate may be interrupted again and again.
    if (cursor.request.pending() && !cursor.request.exact) continue;
    if (due(driven, now) < never || makes_headway(driven, now)) return true;
  }
  return false;
}

std::pair<Time, GraphId> Rehearsal::first_to_move(Time own, Time now) {
  // At one instant, a driver goes before the graphs that it drives.
  std::pair first{own, graph_};
  for (const GraphId driven : world_.beneath(graph_)) {
    if (first.first == now) break;
    if (const Time at = due(driven, now); at < first.first) first = {at, driven};
  }
  return first;
}

Rehearsal::Outcome Rehearsal::least_outcome(const Start& own, const Reason& reason, Time now) {
  inputs_.guessed = true;
  const bool may_end = own.at == never && own.hold == Hold::ending;
  return {may_end ? std::max(now, world_.cursor(graph_).blend_end) : own.at, reason};
}

template <class Wait>
Rehearsal::Outcome Rehearsal::run(Time now, Wait wait) {
  const StateId state = world_.cursor(graph_).state;
  // Each drive takes a search one graph down, so deep chains of them need the budget too.
  if (definition_.logic(graph_).drives && ++scratch_->steps <= most_steps)
    take_up_drives(graph_, now);
  Hold waited = Hold::none;
  for (int idle_steps = 0;; ++scratch_->steps) {
    const Start interrupt = rules(graph_, now).first_interrupt();
    const auto [own, for_others, overtaken] = wait(interrupt, now);
    world_.cursor(graph_).delay = own.at < interrupt.at ? own.delay : interrupt.delay;
    if (own.hold != Hold::none) waited = own.hold;
    const Reason reason{waited, state, own.transition};
    if (own.at == never && !for_others) return {never, reason};

    const auto [next, mover] = first_to_move(std::min(own.at, interrupt.at), now);
    const bool is_over = mover == graph_;
    if (is_over && overtaken) return {never, {Hold::interrupt, state, interrupt.transition}};
    if (!is_over && for_others && !makes_headway(graph_, now)) ++idle_steps;
    if (is_over || idle_steps > most_idle_steps || scratch_->steps > most_steps) {
      const Cursor* blocked = for_others ? blocked_drive() : nullptr;
      if (blocked != nullptr) return {never, blocked->request.reason};
      return is_over ? Outcome{own.at, reason} : least_outcome(own, reason, now);
    }
    now = next;
    step(mover, now);
  }
}

Rehearsal::Outcome Rehearsal::depart(TransitionId exit, Time now) {
  const bool watches = (definition_.logic(exit).reads & reads_other_graph) != 0;
  return run(now, [&](const Start& interrupt, Time at) {
    const Start own = rules(graph_, at).hop(exit);
    const bool is_it = interrupt.transition == exit;
    // Another interrupt may be drawn in its place.
    inputs_.guessed |= is_it && definition_.transition(exit).chance > 0;
    return Waiting{own, own.at == never && (own.hold == Hold::ending || watches),
                   interrupt.at < never && interrupt.at <= own.at && !is_it};
  });
}

Rehearsal::Outcome Rehearsal::arrive(Time now) {
  return run(now, [&](const Start& interrupt, Time at) {
    const bool driving = rules(graph_, at).is_driving();
    const Time arrives = driving ? never : std::max(at, world_.cursor(graph_).blend_end);
    return Waiting{{arrives, Hold::ending}, driving, interrupt.at < arrives};
  });
}

void Rehearsal::activate(GraphId /*graph*/, const Entry& entry, const Cursor& left, StateId kept,
                         Time now) {
  Activity activity;
  for (const StateId group : definition_.logic(entry.to).running_groups) {
    if (is_inside(group, kept) && !definition_.state(group).drives.empty()) {
      enter_group({group, now, activity, scratch_->controllers.data()}, now);
    }
  }
  outline_entry(entry, left, {entry.to, now, activity, scratch_->controllers.data()}, now);
}

Outline Rehearsal::outline_alone(StateId state) {
  enter(graph_, {.to = state, .afresh = true}, Time{});
  return world_.cursor(graph_).outline;
}

}  // namespace segue
