// Carries out what the game asks of a character, once the facade has checked it.

#include <limits>

#include "route/forecast.hpp"
#include "run/runtime.hpp"

namespace segue {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The game's seconds from now until `time`.
double seconds_until(const Header& header, Time time) {
  if (time <= header.now) return 0;
  return time >= never || header.speed == 0 ? infinity
                                            : to_seconds(time - header.now) / header.speed;
}

}  // namespace

void Runtime::clear_block() {
  texts.clear();
  clip_events.open.clear();
  std::ranges::fill(words, 0);
  for (const VariableId id :
       IdRange<VariableId>{{}, id_at<VariableId>(definition_.variables.size())}) {
    const Variable& variable = definition_.variables[index(id)];
    if (variable.type != ValueType::trigger) block.value(id) = variable.initial;
  }
  for (const GraphId id : world_.graphs) {
    new (&cursor(id)) Cursor{.resting = definition_.machine(id).start};
  }
}

void Runtime::begin(std::uint64_t seed) {
  header = {.seed = seed};
  motions.serial = 0;
  clear_block();
  for (const GraphId id : world_.graphs) {
    enter(id, {.to = definition_.machine(id).start, .afresh = true}, header.now);
  }
  refresh();
  take_changes();
}

void Runtime::wind_up(bool ends_requests) {
  clip_events.close(header.now, [](const OpenSpan& /*span*/) { return true; });
  for (const GraphId id : world_.graphs) {
    if (ends_requests) end_request(id, Status::cancelled, header.now);
    block.fader(id).clear([&](const Fade& fade) { drop(id, fade, StateId::none); });
  }
  motions.list.clear();
  write_score(true);
}

void Runtime::resume() {
  changed_ = 0;
  write_score(true);
}

void Runtime::look_again() {
  next_instant_ = header.now;
  quiet_until = {};
}

void Runtime::write(VariableId variable, double value, bool by_game) {
  const Variable& declared = definition_.variables[index(variable)];
  if (declared.type == ValueType::trigger) {
    const Time expiry = header.now + std::max(Time{1}, to_time(declared.initial));
    for (const GraphId id : world_.graphs) block.expiry(id, variable) = expiry;
  } else if (std::exchange(block.value(variable), value) == value) {
    return;
  }

  const Reads bit = reads_of(variable);
  if ((bit & definition_.reads) == 0) return;
  changed_ |= bit & live_reads_;
  for (const GraphId id : world_.graphs) {
    Cursor& own = cursor(id);
    if (own.state == StateId::none) continue;
    // What a circle's own controllers set must not keep it going.
    const bool wakes =
        (bit & definition_.logic(id).exit_reads) != 0 && (by_game || own.entered != header.now);
    const bool outdates = (bit & own.request.reads) != 0;
    const bool matters =
        outdates || (wakes && own.circling) || (bit & definition_.logic(own.state).exit_reads) != 0;
    if (wakes) world_.forget_started(id);
    if (!matters) continue;
    own.request.outdated |= outdates;
    own.circle_reported &= !wakes;
    own.stale = true;
    look_again();
  }
}

void Runtime::set(VariableId variable, double value) {
  write(variable, value, true);
  take_changes();
}

Plan Runtime::plan(StateId target, std::optional<double> within, bool accepts) {
  const GraphId id = definition_.state(target).graph;
  const ScratchLease scratch{definition_};
  const Answer answer = find_route(inputs_, world_, target, header.now, *scratch);
  hops_.clear();
  for (const Leg& leg : answer.legs) {
    hops_.push_back(
        {leg.transition, leg.from, leg.to, leg.hold, seconds_until(header, leg.starts)});
  }
  Plan plan{answer.status, target,       hops_, seconds_until(header, answer.arrives),
            answer.exact,  answer.reason};
  if (plan.status == Status::planned && plan.eta == infinity) {
    plan = {Status::blocked, target, {}, infinity, false, {Hold::stopped_clock, cursor(id).state}};
  }
  if (cursor(id).request.target == target || plan.status == Status::unreachable) return plan;
  if (within && answer.arrives - header.now > to_time(*within * header.speed)) {
    plan.status = Status::late;
  } else if (accepts) {
    if (cursor(id).drive.target != target) {
      break_drive(id, "the game's own request superseded the driven graph's", header.now);
    }
    accept(id, target, answer, header.now);
    unsettle_drivers(id, true);
    look_again();
  }
  return plan;
}

void Runtime::cancel(GraphId id) {
  break_drive(id, "the game cancelled the driven graph's request", header.now);
  if (cursor(id).request.pending()) unsettle_drivers(id, true);
  end_request(id, Status::cancelled, header.now);
  look_again();
}

void Runtime::force(const Entry& entry) {
  const GraphId id = definition_.state(entry.to).graph;
  enter(id, entry, header.now);
  cursor(id).request.outdated = cursor(id).request.pending();
  unsettle_drivers(id, true);
  world_.forget_started(id);
  take_changes();
}

std::vector<Hop> Runtime::exits(GraphId id) {
  const Cursor& own = cursor(id);
  const Rules now_rules = rules(id, header.now);
  const Start interrupt = now_rules.first_interrupt();
  std::vector<Hop> exits;
  now_rules.for_each_exit([&](TransitionId exit, StateId to) {
    const bool by_itself = definition_.logic(exit).automatic != no_index && !own.request.pending();
    Start start = by_itself ? now_rules.automatic(exit) : now_rules.hop(exit);
    if (start.at < never && interrupt.at <= start.at && interrupt.transition != exit) {
      start = {never, Hold::interrupt};
    }
    exits.push_back({exit, own.state, to, start.hold, seconds_until(header, start.at)});
  });
  return exits;
}

}  // namespace segue
