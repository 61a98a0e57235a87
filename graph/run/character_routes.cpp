// The facade's members for requests and states.

#include <limits>

#include "route/forecast.hpp"
#include "run/recorder.hpp"
#include "run/refusals.hpp"

namespace segue {
namespace {

bool can_be_named(const Definition& definition, StateId state) {
  return is_in_list(state, definition.states) && !definition.state(state).is_built_in;
}

Plan answer(Runtime& runtime, StateId target, std::optional<double> within, bool accepts) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (!can_be_named(runtime.definition(), target)) return {.eta = infinity};
  if (within && !is_within(*within, max_seconds)) return {.target = target, .eta = infinity};
  return runtime.plan(target, within, accepts);
}

StateId lookup(const Definition& definition, std::string_view name) {
  return Scope{.definition = definition, .suggests = false}.find_state(name).value_or(
      StateId::none);
}

/// Null for a graph that the character does not have.
const Cursor* cursor_of(const Runtime& runtime, GraphId graph) {
  return is_in_list(graph, runtime.definition().machines) ? &runtime.cursor(graph) : nullptr;
}

void play_once(Runtime& runtime, StateId state, ClipId clip) {
  const Definition& definition = runtime.definition();
  const Transition& back =
      definition.transition(definition.logic(definition.state(state).graph).one_shot_back);
  runtime.force({.to = state,
                 .blend = back.duration,
                 .curve = back.curve,
                 .cause = "play",
                 .one_shot = true,
                 .clip = clip});
}

}  // namespace

Plan Character::request(StateId target, std::optional<double> within) {
  const Plan plan = answer(*runtime_, target, within, true);
  if (plan.status == Status::refused) return plan;
  const Quoted name{graph().state(target).name};
  if (within) {
    segue::record(*runtime_, "request {} within {}", name, *within);
  } else {
    segue::record(*runtime_, "request {}", name);
  }
  return plan;
}

Plan Character::request(std::string_view target, std::optional<double> within) {
  return request(lookup(runtime_->definition(), target), within);
}

Plan Character::plan(StateId target, std::optional<double> within) const {
  return answer(*runtime_, target, within, false);
}

Plan Character::plan(std::string_view target, std::optional<double> within) const {
  return plan(lookup(runtime_->definition(), target), within);
}

Result<void> Character::cancel(GraphId graph) {
  if (cursor_of(*runtime_, graph) == nullptr) return unknown_id("graph");
  segue::record(*runtime_, "cancel {}", Quoted{runtime_->definition().machine(graph).name});
  runtime_->cancel(graph);
  return {};
}

Result<void> Character::teleport(StateId state, std::optional<double> phase) {
  if (!can_be_named(runtime_->definition(), state)) return unknown_id("state");
  if (phase && !is_within(*phase, 1)) return out_of_range("a phase", *phase, 1);
  const State& target = graph().state(state);
  if (phase) {
    segue::record(*runtime_, "teleport {} at {}", Quoted{target.name}, *phase);
  } else {
    segue::record(*runtime_, "teleport {}", Quoted{target.name});
  }
  runtime_->cancel(target.graph);
  runtime_->force({.to = target.start, .cause = "teleport", .afresh = true, .phase = phase});
  return {};
}

Result<void> Character::teleport(std::string_view state, std::optional<double> phase) {
  return graph().find_state(state).and_then([&](StateId id) { return teleport(id, phase); });
}

Result<void> Character::play(StateId state) {
  if (!can_be_named(runtime_->definition(), state)) return unknown_id("state");
  segue::record(*runtime_, "play {}", Quoted{graph().state(state).name});
  play_once(*runtime_, graph().state(state).start, {});
  return {};
}

Result<void> Character::play(ClipId clip, GraphId graph) {
  const Definition& definition = runtime_->definition();
  if (!is_in_list(clip, definition.clips)) return unknown_id("clip");
  if (cursor_of(*runtime_, graph) == nullptr) return unknown_id("graph");
  if (runtime_->recording != nullptr) {
    const std::string name = definition.machine(graph).name + ':' + definition.clip(clip).name;
    segue::record(*runtime_, "play {}", Quoted{name});
  }
  play_once(*runtime_, definition.logic(graph).one_shot_state, clip);
  return {};
}

Result<void> Character::play(std::string_view name) {
  const Definition& definition = runtime_->definition();
  if (const auto state = definition.state_ids.find(name); state != definition.state_ids.end()) {
    return play(state->second);
  }
  if (const auto clip = definition.clip_ids.find(name); clip != definition.clip_ids.end()) {
    const auto player = std::ranges::find(definition.machine_logic, true, &MachineLogic::plays);
    const auto first = static_cast<std::size_t>(player - definition.machine_logic.begin());
    return play(clip->second, id_at<GraphId>(first % definition.machines.size()));
  }
  const Result<StateId> state = graph().find_state(name);
  if (state) return play(*state);
  const std::size_t colon = name.rfind(':');
  const Result<ClipId> clip = graph().find_clip(name.substr(colon + 1));
  if (clip) {
    return graph().find_graph(name.substr(0, colon)).and_then([&](GraphId id) {
      return play(*clip, id);
    });
  }
  return failure("", "unknown-state",
                 state.error()[0].message + ", and " + clip.error()[0].message);
}

StateId Character::current(GraphId graph) const {
  const Cursor* cursor = cursor_of(*runtime_, graph);
  return cursor == nullptr ? StateId::none : cursor->state;
}

double Character::phase(GraphId graph) const {
  if (cursor_of(*runtime_, graph) == nullptr) return 0;
  return Rules{runtime_->inputs, runtime_->block.world(), graph, now()}.progress().phase(now());
}

bool Character::is_in(StateId state) const {
  const Definition& definition = runtime_->definition();
  return is_in_list(state, definition.states) &&
         definition.contains(state, current(definition.state(state).graph));
}

bool Character::has_settled_in(StateId state) const {
  return is_in(state) && runtime_->cursor(graph().state(state).graph).settled;
}

Status Character::status(GraphId graph) const {
  const Cursor* cursor = cursor_of(*runtime_, graph);
  if (cursor == nullptr) return Status::none;
  const Request& request = cursor->request;
  if (!request.outdated) return request.status;
  // It is planned anew in the next update, and this is what that will find.
  const ScratchLease scratch{runtime_->definition()};
  const Answer answer =
      find_route(runtime_->inputs, runtime_->block.world(), request.target, now(), *scratch);
  return answer.status == Status::unreachable ? Status::failed : answer.status;
}

StateId Character::target(GraphId graph) const {
  const Cursor* cursor = cursor_of(*runtime_, graph);
  return cursor == nullptr ? StateId::none : cursor->request.target;
}

std::vector<Activation> Character::activations(GraphId graph) const {
  std::vector<Activation> activations;
  if (cursor_of(*runtime_, graph) == nullptr) return activations;
  const Fader fader = runtime_->block.fader(graph);
  for (std::size_t i = 0; i < fader.size(); ++i) {
    activations.push_back(
        {runtime_->definition().state_of(graph, fader[i].id), fader.weight(i, now())});
  }
  return activations;
}

std::vector<Hop> Character::exits(GraphId graph) const {
  return cursor_of(*runtime_, graph) == nullptr ? std::vector<Hop>{} : runtime_->exits(graph);
}

}  // namespace segue
