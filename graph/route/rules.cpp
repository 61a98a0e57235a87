#include "route/rules.hpp"

namespace segue {
namespace {

void put_off(Start& start, Time until, Hold hold) {
  if (until <= start.at) return;
  start.at = until;
  start.hold = hold;
}

/// Why a window never opens again.
Hold shut_by(const Progress& progress, const Window& window, Time now) {
  if (progress.kind == Progress::Kind::ending) {
    const bool opens_at_end = window.closes >= 1 || window.opens > window.closes;
    return progress.ends == never && opens_at_end ? Hold::ending : Hold::passed_window;
  }
  const bool ahead = progress.playhead.loop || progress.phase(now) < window.closes;
  return progress.playhead.position.rate == 0 && ahead ? Hold::stopped_clock : Hold::passed_window;
}

}  // namespace

Start Rules::hop(TransitionId exit) const {
  const Transition& transition = definition_.transition(exit);
  Start start{now_, Hold::none, exit};
  if (!transition.interrupt && !cursor_.request.may_cut) {
    put_off(start, cursor_.blend_end, Hold::blend);
  }
  const bool counts_on_game = transition.wait_for != ExpressionId::none && inputs_.forecasting;
  if (counts_on_game) wait_for_game(start);
  meet_conditions(start, counts_on_game);
  return start;
}

void Rules::wait_for_game(Start& start) const {
  const Transition& transition = definition_.transition(start.transition);
  inputs_.guessed = true;
  const bool is_current = cursor_.first_move == TransitionId::none;
  if (is_current && inputs_.holds(transition.wait_for, world_, graph_, start.at)) return;
  const double estimate = transition.estimate == ExpressionId::none
                              ? 0
                              : inputs_.evaluate(transition.estimate, world_, graph_, now_);
  const Time since = is_current ? inputs_.origin : cursor_.entered;
  put_off(start, since + to_time(std::min(estimate, max_seconds)), Hold::wait_for);
  if (start.hold == Hold::none) start.hold = Hold::wait_for;
}

Start Rules::automatic(TransitionId exit) const {
  Start start{now_, Hold::none, exit};
  if (!definition_.transition(exit).interrupt) put_off(start, cursor_.blend_end, Hold::blend);
  if (cursor_.circling && world_.has_started(graph_, exit)) {
    put_off(start, cursor_.blend_end == cursor_.entered ? never : cursor_.blend_end, Hold::circle);
  }
  if (start.at < never) meet_conditions(start, false);
  return start;
}

Start Rules::first_of(std::span<const TransitionId> exits) const {
  Start first;
  for (const TransitionId exit : exits) {
    const Start start = automatic(exit);
    if (start.at < first.at) first = start;
    if (first.at == now_) break;
  }
  return first;
}

bool Rules::is_shut(const Start& hop) const {
  if (hop.at < never || hop.hold == Hold::ending || hop.hold == Hold::wait_for) return false;
  return hop.hold != Hold::condition ||
         (definition_.logic(hop.transition).reads & reads_other_graph) == 0;
}

bool Rules::repeats(const Start& start) const {
  return start.at == cursor_.entered && world_.has_started(graph_, start.transition);
}

void Rules::meet_conditions(Start& start, bool counts_on_game) const {
  const Transition& transition = definition_.transition(start.transition);
  if (transition.when == ExpressionId::none && transition.wait_for == ExpressionId::none) {
    return meet_window(start);
  }
  const auto unmet = [&](Time at) {
    if (!inputs_.holds(transition.when, world_, graph_, at)) return Hold::condition;
    if (counts_on_game || inputs_.holds(transition.wait_for, world_, graph_, at)) return Hold::none;
    return Hold::wait_for;
  };

  // Conditions change with time alone only as their triggers run out.
  while (start.at < never) {
    const Time changes = (definition_.logic(start.transition).reads & reads_trigger) == 0
                             ? never
                             : std::min(inputs_.next_expiry(transition.when, graph_, start.at),
                                        inputs_.next_expiry(transition.wait_for, graph_, start.at));
    if (const Hold hold = unmet(start.at); hold != Hold::none) {
      put_off(start, changes, hold);
      continue;
    }
    meet_window(start);
    if (start.at < changes || start.at == never) return;
    start.at = changes;
  }
}

void Rules::consult_clock() const {
  inputs_.reads |= definition_.logic(cursor_.state).reads;
  inputs_.guessed |= cursor_.outline.guessed;
}

void Rules::meet_window(Start& start) const {
  const TransitionId exit = start.transition;
  if (is_delayed(exit) && !has_event(exit)) return wait_out_cycle(start);
  const Window window = definition_.window(cursor_.state, exit);
  if (window.kind != Window::Kind::any) {
    consult_clock();
    const Progress phase = progress();
    const Time opens = next_opening(window, phase, definition_.transition(exit).duration, start.at);
    const Hold wait = phase.kind == Progress::Kind::ending ? Hold::ending : Hold::window;
    put_off(start, opens, opens == never ? shut_by(phase, window, start.at) : wait);
  }
  if (start.at < never && definition_.logic(exit).enters_at) meet_event(start, window);
}

void Rules::meet_event(Start& start, const Window& window) const {
  const Lead& lead = cursor_.outline.lead;
  consult_clock();
  inputs_.guessed |= lead.changes;
  if (!lead.exists || (!lead.changes && lead.playhead.stands_still(start.at))) return;
  if (!has_event(start.transition)) return wait_out_cycle(start);

  const Time blend = definition_.transition(start.transition).duration;
  const Progress phase = progress();
  const auto opening = [&](Time at) { return next_opening(window, phase, blend, at); };
  Time crossing = lead.playhead.loop ? never : opening(lead.playhead.position.reaches(1, start.at));
  if (lead.changes) {
    // The clips that take over are looked at as they do, for one cycle at the most.
    Start latest = start;
    wait_out_cycle(latest);
    start.delay = latest.delay;
    crossing = latest.at;
  }
  for (const ClipEvent& event : definition_.clip(lead.clip).events) {
    if (!lets_in(start.transition, event)) continue;
    Time at = next_within(lead.playhead, event.at, event.at, start.at);
    // If the window is shut at this crossing, try the first one after it opens again.
    if (at < never && opening(at) != at && opening(at) < never) {
      at = next_within(lead.playhead, event.at, event.at, opening(at));
    }
    if (at < never && opening(at) == at) crossing = std::min(crossing, at);
  }
  put_off(start, crossing, crossing == never ? Hold::passed_window : Hold::event);
}

bool Rules::lets_in(TransitionId exit, const ClipEvent& event) const {
  return std::ranges::count(definition_.state(definition_.transition(exit).to).enter_at,
                            event.name) > 0;
}

bool Rules::has_event(TransitionId exit) const {
  const Lead& lead = cursor_.outline.lead;
  return lead.exists &&
         std::ranges::any_of(
             definition_.state(definition_.transition(exit).to).enter_at,
             [&](const std::string& name) { return definition_.has_event(lead.clip, name); });
}

bool Rules::is_delayed(TransitionId exit) const {
  return cursor_.delay.transition == exit && cycle().position.reached(cursor_.delay.since, now_);
}

const Playhead& Rules::cycle() const {
  const Outline& outline = cursor_.outline;
  // The cycle of a sequence is that of its state, not of the clip that it has come to.
  return outline.progress.kind == Progress::Kind::clip || outline.lead.changes
             ? outline.progress.playhead
             : outline.lead.playhead;
}

void Rules::wait_out_cycle(Start& start) const {
  consult_clock();
  inputs_.guessed |= cursor_.outline.lead.changes;
  const Playhead& playhead = cycle();
  start.delay = is_delayed(start.transition)
                    ? cursor_.delay
                    : Delay{playhead.position.at(start.at), start.transition};
  if (playhead.stands_still(start.at)) return;
  const double end = playhead.loop ? start.delay.since + playhead.loop.length() : 1;
  put_off(start, playhead.position.reaches(end, start.at), Hold::event);
}

Progress Rules::progress() const {
  Progress progress = cursor_.outline.progress;
  if (progress.kind != Progress::Kind::ending || cursor_.failed) return progress;
  if (cursor_.outline.unfinished) {
    progress.ends =
        inputs_.forecasting ? std::max(progress.ends, cursor_.outline.expected_end) : never;
  }
  for (const GraphId driven : world_.beneath(graph_)) {
    if (world_.cursor(driven).drive.owner == cursor_.state) progress.ends = never;
  }
  return progress;
}

bool Rules::is_driving() const {
  for (const GraphId driven : world_.beneath(graph_)) {
    const Drive& drive = world_.cursor(driven).drive;
    const bool under_way =
        drive.stage == Drive::Stage::wanted || drive.stage == Drive::Stage::travelling;
    if (under_way && world_.drives(graph_, driven)) return true;
  }
  return false;
}

}  // namespace segue
