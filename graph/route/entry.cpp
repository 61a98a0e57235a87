// How a state's clock is set as it is entered.

#include "play/markers.hpp"
#include "play/mix_pass.hpp"
#include "route/stepper.hpp"

namespace segue {
namespace {

/// The phase at which a state with `sync` starts, or nothing if the state left has none.
std::optional<double> synced_phase(const Definition& definition, Sync sync, const Outline& left,
                                   const Outline& entered, Time now) {
  const Lead& from = left.lead;
  const Lead& to = entered.lead;
  if (sync == Sync::markers && from.exists && to.exists) {
    const std::optional<MarkerMatch> match =
        match_markers(definition, from.clip, from.playhead, now, to.clip, 0);
    // A blend point with a loop range runs slower than its state's phase.
    const double scale = to.playhead.loop && entered.progress.playhead.loop
                             ? entered.progress.playhead.loop.length() / to.playhead.loop.length()
                             : 1;
    if (match) return match->phase * scale;
  }
  if (left.progress.kind == Progress::Kind::none) return std::nullopt;
  const double phase = left.progress.phase(now);
  return sync == Sync::mirror ? 1 - phase : phase;
}

}  // namespace

void Stepper::enter_group(const Running& running, Time now) {
  const GraphId graph = definition_.state(running.state).graph;
  running.activity = {.seconds = {now, 0, 0}};
  TimingPass pass{inputs_, world_, *this, graph, now};
  pass.enter(running);
  inputs_.reads |= definition_.logic(running.state).reads;
  inputs_.guessed |= pass.drew();
}

void Stepper::outline_entry(const Entry& entry, const Cursor& left, const Running& running,
                            Time now) {
  const State& state = definition_.state(entry.to);
  const StateLogic& logic = definition_.logic(entry.to);
  Cursor& cursor = world_.cursor(state.graph);
  const bool is_fixed = logic.fixed && !entry.one_shot && !entry.phase;
  if (is_fixed) {
    cursor.outline = *logic.fixed;
    cursor.outline.progress.playhead.position.since = now;
    cursor.outline.lead.playhead.position.since = now;
    if (inputs_.forecasting) return;
  }

  TimingPass pass{inputs_, world_, *this, state.graph, now};
  running.activity = {.seconds = {now, 0, 0}, .clip = entry.clip, .one_shot = entry.one_shot};
  running.activity.start_phase =
      entry.phase ? *entry.phase : pass.draw(logic.place, logic.start_phase);
  cursor.length = logic.length ? pass.draw(logic.place, *logic.length) : 0;
  pass.enter(running);
  if (is_fixed) return;
  cursor.outline = pass.outline(running, cursor.length);

  if (state.sync != Sync::none && !entry.afresh && !entry.phase) {
    inputs_.reads |= logic.reads | definition_.logic(left.state).reads;
    const bool guessed =
        cursor.outline.guessed || left.outline.guessed || left.outline.lead.changes;
    if (const auto phase =
            synced_phase(definition_, state.sync, left.outline, cursor.outline, now)) {
      running.activity.start_phase = *phase;
      pass.run(running);
      cursor.outline = pass.outline(running, cursor.length);
    }
    cursor.outline.guessed |= guessed;
  }
  if (!state.drives.empty()) {
    // What it drives may hang on a variable or a draw, whichever way the state is left.
    inputs_.reads |= logic.reads;
    inputs_.guessed |= pass.drew();
  }
}

}  // namespace segue
