// Starts, retimes and ends the activations of states and groups, and writes the score from them.

#include "play/markers.hpp"
#include "play/mix_pass.hpp"
#include "run/runtime.hpp"

namespace segue {
namespace {

bool keeps_step(Sync sync) { return sync == Sync::phase || sync == Sync::markers; }

}  // namespace

void Runtime::note(Event::Kind kind, StateId state) {
  emit({.kind = kind, .graph = definition_.state(state).graph, .time = header.now, .state = state});
}

void Runtime::leave(GraphId id, const Entry& entry, const Cursor& left, StateId kept) {
  emit({.kind = Event::Kind::transition,
        .graph = id,
        .time = header.now,
        .state = entry.to,
        .from = left.state,
        .transition = entry.transition,
        .name = entry.cause});
  const Fader fader = block.fader(id);
  for (StateId state = left.state; state != kept; state = definition_.state(state).parent) {
    clip_events.close(header.now, [&](const OpenSpan& span) { return span.state == state; });
    if (state == left.state) {
      retire_all(block.running(id, fader.newest()), false);
    } else if (!definition_.logic(state).controllers.empty()) {
      retire_all(block.running(state), false);
    }
    note(Event::Kind::left, state);
  }
  if (entry.transition == TransitionId::none) return;

  const Transition& transition = definition_.transition(entry.transition);
  for (const Fade& fade : fader.fades()) {
    block.running(id, fade).activity.muted |= transition.interrupt;
  }
  for (const ExpressionId condition : {transition.when, transition.wait_for}) {
    if (condition == ExpressionId::none) continue;
    for (const VariableId trigger : definition_.program(condition).triggers) {
      block.expiry(id, trigger) = {};
      changed_ |= reads_of(trigger);
    }
  }
}

bool Runtime::begin_cut(GraphId id, const Entry& entry, const Cursor& left) {
  const State& state = definition_.state(entry.to);
  const Fader fader = block.fader(id);
  if (!state.inertial || entry.blend == Time{} || fader.size() == 0 ||
      state.root_motion != definition_.state(left.state).root_motion) {
    return false;
  }
  const float weight = fader.weight(0, header.now);
  const float rate =
      (weight - fader.weight(0, header.now - moment)) / static_cast<float>(to_seconds(moment));
  block.inertia(id)->begin(score, id, header.now, entry.blend, weight, rate);
  return true;
}

void Runtime::drop(GraphId id, const Fade& fade, StateId kept) {
  const Running running = block.running(id, fade);
  retire_all(running, true);
  for (const StateId group : definition_.logic(running.state).running_groups) {
    if (is_inside(group, kept) || !definition_.contains(group, kept)) {
      if (!any_inside(definition_, id, block.fader(id).fades(), group)) {
        retire_all(block.running(group), true);
      }
    }
  }
}

void Runtime::activate(GraphId id, const Entry& entry, const Cursor& left, StateId kept, Time now) {
  const bool is_cut = begin_cut(id, entry, left);
  if (left.state != StateId::none) leave(id, entry, left, kept);

  Fader fader = block.fader(id);
  const auto drop_fade = [&](const Fade& fade) { drop(id, fade, kept); };
  if (is_cut) fader.clear(drop_fade);
  if (Inertia* inertia = block.inertia(id); inertia != nullptr && entry.blend == Time{}) {
    inertia->clear();
  }
  const auto local = static_cast<std::uint16_t>(definition_.local(entry.to));
  const Fade& fade = fader.push({now, entry.blend, 0, local, entry.curve}, now, drop_fade);

  for (const StateId group : definition_.logic(entry.to).running_groups) {
    if (!is_inside(group, kept)) continue;
    if (any_inside(definition_, id, fader.fades().first(fader.size() - 1), group)) {
      retire_all(block.running(group), true);
    }
    block.group_start(group) = now;
    enter_group(block.running(group), now);
    block.running(group).activity.serial = static_cast<std::uint16_t>(++header.entries);
  }
  const Running running = block.running(id, fade);
  outline_entry(entry, left, running, now);
  running.activity.serial = static_cast<std::uint16_t>(++header.entries);

  const std::size_t first_note = pending.size();
  for (StateId state = entry.to; state != kept; state = definition_.state(state).parent) {
    note(Event::Kind::entered, state);
  }
  std::reverse(pending.begin() + static_cast<std::ptrdiff_t>(first_note), pending.end());

  const bool others_see = (live_reads_ & (reads_own_state | reads_other_graph)) != 0;
  if (others_see || keeps_step(definition_.state(entry.to).sync)) {
    refresh();
  } else {
    write_score();
  }
  if (is_cut) block.inertia(id)->complete(score, id, now);
}

void Runtime::refresh() {
  outlook = {};
  const Reads changes = std::exchange(changed_, 0);
  for (const GraphId id : world_.graphs) retime(id, changes);
  motions.refresh(definition_, header.now, pending);
  write_score();
}

void Runtime::retime(GraphId id, Reads changes) {
  const Time now = header.now;
  Fader fader = block.fader(id);
  Inertia* inertia = block.inertia(id);
  // An inertial entry is the oldest activation for as long as it lasts.
  if (inertia != nullptr && std::min(inertia->end(), fader.next_drop()) <= now) inertia->clear();
  fader.drop_faded(now, [&](const Fade& fade) { drop(id, fade, StateId::none); });

  for_each_running_group(definition_, id, fader, [&](StateId group) {
    TimingPass pass{inputs_, world_, *this, id, now, changes};
    pass.set_own_rate(block.running(group));
    pass.run(block.running(group));
    outlook.restless |= pass.restless();
  });

  Timing leader_timing;
  for (std::size_t i = fader.size(); i-- > 0;) {
    const Running running = block.running(id, fader[i]);
    const StateLogic& logic = definition_.logic(running.state);
    const bool is_current = i + 1 == fader.size();
    const bool follows =
        !is_current && keeps_step(definition_.state(block.running(id, fader[i + 1]).state).sync);
    const bool leads = i > 0 && keeps_step(definition_.state(running.state).sync);
    if (logic.fixed && logic.size == 0 && !follows && !leads) continue;

    TimingPass pass{inputs_, world_, *this, id, now, changes};
    if (follows) {
      keep_step(block.running(id, fader[i + 1]), leader_timing, running, pass);
    } else {
      pass.set_own_rate(running);
    }
    pass.run(running);
    if (is_current) retime_current(id, running, pass);
    leader_timing = pass.timing();
    outlook.restless |= pass.restless();
  }
}

void Runtime::retime_current(GraphId id, const Running& running, TimingPass& pass) {
  Cursor& own = cursor(id);
  Outline& old = own.outline;
  const bool same_enders = pass.enders() == old.enders;
  if (!same_enders) {
    release_drives(id, definition_.state(running.state).parent);
    pass.run(running, true);
    own.settled &= !rules(id, header.now).is_driving();
  }
  Outline outline = pass.outline(running, own.length);
  if (own.failed) {
    outline.progress = old.progress;
  } else if (same_enders && outline.progress.kind == Progress::Kind::ending) {
    const bool just_finished = old.unfinished && !outline.unfinished;
    outline.progress.ends = std::max(old.progress.ends, just_finished ? header.now : Time{});
  }
  const bool is_same = same_enders && outline.progress.playhead == old.progress.playhead &&
                       outline.progress.kind == old.progress.kind && outline.lead == old.lead &&
                       outline.unfinished == old.unfinished;
  old = outline;
  if (is_same) return;
  own.stale = true;
  own.request.outdated |= own.request.status == Status::blocked;
  unsettle_drivers(id, false);
  next_instant_ = header.now;
}

void Runtime::keep_step(const Running& leader, const Timing& leader_timing, const Running& follower,
                        TimingPass& pass) {
  pass.run(follower);
  if (leader_timing.length == 0 || pass.timing().length == 0) return pass.set_own_rate(follower);

  double ratio = 1;
  if (definition_.state(leader.state).sync == Sync::markers) {
    MixPass leads{inputs_, world_, definition_.state(leader.state).graph, header.now, nullptr};
    const Lead ahead = leads.find_lead(leader);
    const Lead behind = leads.find_lead(follower);
    const std::optional<MarkerMatch> match =
        ahead.exists && behind.exists
            ? match_markers(definition_, ahead.clip, ahead.playhead, header.now, behind.clip,
                            behind.playhead.phase(header.now))
            : std::nullopt;
    if (match) {
      ratio = match->ratio;
      outlook.retime_at = std::min(outlook.retime_at, match->until);
    }
  }
  const double rate = leader_timing.playhead->position.rate * ratio * pass.timing().length;
  follower.activity.seconds.set_rate(std::min(rate, max_rate / ticks_per_second), header.now);
}

void Runtime::write_part(GraphId id) {
  const Fader fader = block.fader(id);
  const MachineLogic& logic = definition_.logic(id);
  std::array<LevelId, max_activations> levels{};
  score.share_out(fader, LevelId::one, levels);
  MixPass pass{inputs_, world_, id, header.now, &score};
  const auto add = [&](const Running& running, LevelId level, std::size_t order, bool fading) {
    const State& state = definition_.state(running.state);
    const Activity& activity = running.activity;
    const Strand strand{.level = level, .fires = !activity.muted, .leaving = fading};
    pass.run(running, strand.keyed(index(running.state)).keyed(activity.serial),
             {id, running.state, MotionId::none, static_cast<std::uint8_t>(order), fading,
              state.loop && !activity.one_shot, keeps_step(state.sync)});
    live_reads_ |= definition_.logic(running.state).reads;
  };

  for_each_running_group(definition_, id, fader, [&](StateId group) {
    // A group weighs what the states inside it weigh together.
    const auto share = [&](std::size_t i) {
      return any_inside(definition_, id, fader.fades().subspan(i, 1), group) ? LevelId::one
                                                                             : LevelId::zero;
    };
    LevelId level = share(0);
    for (std::size_t i = 1; i < fader.size(); ++i) {
      level = score.add_level({fader[i].rise(), level, share(i)});
    }
    add(block.running(group), level, 0, share(fader.size() - 1) == LevelId::zero);
  });
  for (std::size_t i = 0; i < fader.size(); ++i) {
    add(block.running(id, fader[i]), levels[i], i, i + 1 < fader.size());
  }

  Score::Part part{.graph = id, .style = logic.style ? &*logic.style : nullptr};
  for (const auto& [expression, owner] : logic.weights) {
    const double weight = inputs_.evaluate(expression, world_, owner, header.now);
    part.weight *= weight > 0 ? static_cast<float>(std::min(weight, 1.0)) : 0;
    live_reads_ |= definition_.program(expression).reads;
  }
  const Inertia* inertia = block.inertia(id);
  const bool is_cut = inertia != nullptr && inertia->is_active();
  if (is_cut) outlook.retime_at = std::min(outlook.retime_at, inertia->end());
  has_cuts |= is_cut;
  score.add_part(part, is_cut);
}

void Runtime::write_score(bool silent) {
  score.clear();
  live_reads_ = 0;
  has_cuts = false;
  for (const GraphId id : world_.graphs) write_part(id);
  motions.add_to(score, definition_, header.now);
  score.finish();
  clip_events.take_over(score.cues, header.now, silent);

  if ((live_reads_ & reads_trigger) != 0) {
    for (const Time expiry : block.expiries()) {
      if (expiry > header.now) outlook.retime_at = std::min(outlook.retime_at, expiry);
    }
  }
  travels_ = std::ranges::any_of(score.voices, [](const Voice& v) { return v.pinned != no_index; });
  updates_ = std::ranges::any_of(score.hooked,
                                 [](const Hooked& h) { return h.node->type->update != nullptr; });
  needs_refresh_ |= enter_fresh();
  look_again();
}

}  // namespace segue
