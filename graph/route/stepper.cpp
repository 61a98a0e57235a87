// Which transition a graph starts next, and when.

#include "route/stepper.hpp"

#include "route/forecast.hpp"

namespace segue {
namespace {

bool has_hops(const Request& request) {
  return request.status == Status::planned && request.hops > 0 && !request.outdated;
}

}  // namespace

Start Stepper::next_move(GraphId graph, Time now) {
  Cursor& cursor = world_.cursor(graph);
  const Rules now_rules = rules(graph, now);
  Start first = now_rules.first_interrupt();
  if (has_hops(cursor.request)) {
    const Start hop = now_rules.hop(world_.route(graph).back());
    if (now_rules.is_shut(hop)) cursor.request.outdated = true;
    if (hop.at < first.at) return hop;
  } else if (cursor.request.status != Status::planned && first.at > now) {
    const Start other = now_rules.first_of(now_rules.others());
    if (other.at < first.at) first = other;
  }
  if (!now_rules.repeats(first)) return first;

  cursor.circling = true;
  if (!std::exchange(cursor.circle_reported, true)) {
    report(cursor.state, "instant-circle",
           "automatic transitions go round in no time; they rest until an input changes");
  }
  return next_move(graph, now);
}

void Stepper::schedule(GraphId graph, Time now) {
  Cursor& cursor = world_.cursor(graph);
  const Start next = next_move(graph, now);
  cursor.stale = false;
  cursor.due = now;
  if (cursor.request.outdated || cursor.drive.stage == Drive::Stage::wanted) return;

  Time other = cursor.drive.stage == Drive::Stage::holding ? drive_ends(graph, now) : never;
  if (cursor.settled) {
    if (cursor.request.status == Status::planned && !has_hops(cursor.request)) other = now;
  } else if (!rules(graph, now).is_driving()) {
    other = std::min(other, std::max(now, cursor.blend_end));
  }
  if (cursor.request.status == Status::blocked && cursor.retries > 0) {
    // Retries inside retries would multiply, so a forecast leaves them out.
    inputs_.guessed |= inputs_.forecasting;
    if (!inputs_.forecasting) other = std::min(other, (now / retry_interval + 1) * retry_interval);
  }
  cursor.delay = next.delay;
  cursor.move = next.at < other ? next.transition : TransitionId::none;
  cursor.due = std::min(next.at, other);
}

void Stepper::step(GraphId graph, Time now) {
  Cursor& cursor = world_.cursor(graph);
  cursor.stale = true;
  if (cursor.drive.stage == Drive::Stage::wanted) return take_up_drive(graph, now);
  // A state makes its requests even if it is left at the instant of its entry.
  if (take_up_drives(graph, now)) return;
  if (cursor.request.outdated) return replan(graph, now);
  if (cursor.move != TransitionId::none) return move(graph, now);

  if (!cursor.settled && now >= cursor.blend_end && !rules(graph, now).is_driving()) {
    cursor.settled = true;
    rouse_drivers(graph);
    emit({.kind = Event::Kind::settled, .graph = graph, .time = now, .state = cursor.state});
  }
  if (cursor.settled && cursor.request.status == Status::planned && !has_hops(cursor.request)) {
    arrive(graph, now);
  }
  if (cursor.drive.stage == Drive::Stage::holding && drive_ends(graph, now) == now) {
    end_drive(graph, now);
  }
  if (cursor.request.status == Status::blocked && cursor.retries > 0 && !inputs_.forecasting) {
    retry(graph, now);
  }
}

TransitionId Stepper::draw_among_rivals(GraphId graph, TransitionId first, Time now) {
  const Rules now_rules = rules(graph, now);
  const std::span<const TransitionId> exits =
      definition_.transition(first).interrupt ? now_rules.interrupts() : now_rules.others();
  const auto chance = [&](TransitionId exit) {
    if (definition_.transition(exit).chance == 0) return 0.0;
    const Start start = now_rules.automatic(exit);
    return start.at == now && !now_rules.repeats(start) ? definition_.transition(exit).chance : 0.0;
  };
  double total = 0;
  for (const TransitionId exit : exits) total += chance(exit);
  if (total <= definition_.transition(first).chance) return first;

  inputs_.guessed = true;
  double left = total * draw(definition_.logic(world_.cursor(graph).state).place);
  for (const TransitionId exit : exits) {
    left -= chance(exit);
    if (left < 0) return exit;
  }
  return first;
}

void Stepper::move(GraphId graph, Time now) {
  Cursor& cursor = world_.cursor(graph);
  Request& request = cursor.request;
  const TransitionId hop = has_hops(request) ? world_.route(graph).back() : TransitionId::none;
  TransitionId transition = cursor.move;
  const Transition& written = definition_.transition(transition);
  if (written.chance > 0 && (transition != hop || written.interrupt)) {
    transition = draw_among_rivals(graph, transition, now);
  }

  if (transition == hop) {
    --request.hops;
  } else {
    request.outdated = request.pending();
  }
  start(graph, transition, now);
}

void Stepper::start(GraphId graph, TransitionId transition, Time now) {
  const Transition& written = definition_.transition(transition);
  Cursor& cursor = world_.cursor(graph);
  if (cursor.entered != now) world_.forget_started(graph);
  if (written.automatic) world_.note_started(graph, transition);
  if (inputs_.forecasting && cursor.first_move == TransitionId::none) {
    cursor.first_move = transition;
  }
  enter(graph,
        {rules(graph, now).destination(transition), written.duration, written.curve, transition},
        now);
}

void Stepper::enter(GraphId graph, const Entry& entry, Time now) {
  Cursor& cursor = world_.cursor(graph);
  const Cursor left = cursor;
  StateId kept = entry.afresh ? StateId::none : definition_.state(entry.to).parent;
  while (kept != StateId::none && !definition_.contains(kept, left.state)) {
    kept = definition_.state(kept).parent;
  }
  release_drives(graph, kept);
  if (cursor.drive.stage == Drive::Stage::holding) end_drive(graph, now);

  cursor.state = entry.to;
  if (!entry.one_shot && !definition_.state(entry.to).once) cursor.resting = entry.to;
  cursor.entered = now;
  cursor.blend_end = now + entry.blend;
  cursor.delay = {};
  cursor.request.may_cut = false;
  cursor.stale = true;
  cursor.one_shot = entry.one_shot;
  cursor.settled = cursor.failed = cursor.circling = false;
  activate(graph, entry, left, kept, now);
  rouse_drivers(graph);

  if ((definition_.reads & reads_other_graph) == 0) return;
  for (const GraphId other : world_.graphs) {
    Cursor& watcher = world_.cursor(other);
    watcher.stale = true;
    if (other != graph && (watcher.request.reads & reads_other_graph) != 0) {
      watcher.request.outdated = true;
    }
  }
}

}  // namespace segue
