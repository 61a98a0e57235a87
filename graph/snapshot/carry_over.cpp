// Describes a character by names, and takes such a description up in another graph.

#include "snapshot/saved.hpp"

namespace segue {
namespace {

template <class Id>
std::optional<Id> find(const NameMap<Id>& ids, const std::string& name) {
  const auto found = ids.find(name);
  return found == ids.end() ? std::nullopt : std::optional{found->second};
}

std::optional<StateId> find_state(const Definition& definition, GraphId graph,
                                  const std::string& name) {
  const std::optional<StateId> state = find(definition.state_ids, name);
  return state && definition.state(*state).graph == graph ? state : std::nullopt;
}

/// How to enter what was playing, if the graph still has it.
std::optional<Entry> entry_for(const Definition& definition, GraphId graph,
                               const Outset::Playing& playing) {
  Entry entry{.blend = playing.blend_left, .one_shot = playing.one_shot, .phase = playing.phase};
  const std::optional<StateId> state = find_state(definition, graph, playing.state);
  const std::optional<ClipId> clip = find(definition.clip_ids, playing.clip);
  if (!state && !(playing.one_shot && clip)) return std::nullopt;
  entry.to = state ? definition.state(*state).start : definition.logic(graph).one_shot_state;
  entry.clip = clip.value_or(ClipId{});
  return entry;
}

}  // namespace

std::string_view Runtime::text_of(VariableId variable) const {
  const double value = block.value(variable);
  if (const auto known = definition_.texts.find(value); known != definition_.texts.end()) {
    return known->second;
  }
  for (const GameText& given : texts) {
    if (text_value(given.text) == value) return given.text;
  }
  return {};
}

Outset Runtime::outset() {
  Outset outset{.fingerprint = definition_.fingerprint};
  for (const Clip& clip : definition_.clips) outset.clips.push_back(clip.name);
  for (std::size_t i = 0; i < definition_.draw_places.size(); ++i) {
    if (block.draw_counts()[i] > 0) {
      outset.draws.emplace_back(definition_.draw_places[i], block.draw_counts()[i]);
    }
  }
  for (const GraphId id : world_.graphs) describe_graph(id, outset);
  for (std::size_t i = 0; i < definition_.variables.size(); ++i) {
    const auto id = id_at<VariableId>(i);
    const Variable& variable = definition_.variables[i];
    const std::string_view text = variable.type == ValueType::text ? text_of(id) : "";
    outset.variables.push_back({variable.name, variable.type, block.value(id), std::string{text}});
    if (variable.type != ValueType::trigger) continue;
    for (const GraphId other : world_.graphs) {
      const Time expiry = block.expiry(other, id);
      if (expiry > header.now) {
        outset.graphs[index(other)].triggers.emplace_back(variable.name, expiry);
      }
    }
  }
  return outset;
}

void Runtime::describe_graph(GraphId id, Outset& outset) {
  const Time now = header.now;
  const Cursor& own = cursor(id);
  const Progress progress = rules(id, now).progress();
  Outset::Standing& standing = outset.graphs.emplace_back(Outset::Standing{
      .graph = definition_.machine(id).prefix,
      .resting = definition_.state(own.resting).name,
      .target = own.request.pending() ? definition_.state(own.request.target).name : "",
      .ends = progress.ends,
      .status = own.request.status,
      .may_cut = own.request.may_cut,
      .settled = own.settled});

  const Fader fader = block.fader(id);
  for (const Fade& fade : fader.fades()) {
    const Running running = block.running(id, fade);
    const State& state = definition_.state(running.state);
    TimingPass pass{inputs_, world_, *this, id, now};
    pass.run(running);
    const bool by_length = &fade == &fader.newest() && progress.kind == Progress::Kind::length;
    const std::optional<Playhead> playhead = by_length ? progress.playhead : pass.timing().playhead;
    standing.playing.push_back(
        {state.name, state.is_built_in ? definition_.clip(running.activity.clip).name : "",
         playhead ? playhead->phase(now) : 0, std::max(Time{}, fade.end() - now),
         fade.rise().at(now), running.activity.one_shot});
  }
}

void Runtime::carry_over(const Outset& outset) {
  clear_block();
  for (const Outset::Setting& setting : outset.variables) {
    const std::optional<VariableId> id = find(definition_.variable_ids, setting.name);
    if (!id || definition_.variables[index(*id)].type != setting.type) continue;
    block.value(*id) = setting.value;
    if (setting.type == ValueType::text) texts.push_back({*id, setting.text});
  }
  const std::map<std::uint64_t, std::uint32_t> draws{outset.draws.begin(), outset.draws.end()};
  for (std::size_t i = 0; i < definition_.draw_places.size(); ++i) {
    if (const auto count = draws.find(definition_.draw_places[i]); count != draws.end()) {
      block.draw_counts()[i] = count->second;
    }
  }
  defers_entry_ = true;
  for (const GraphId id : world_.graphs) {
    const auto standing =
        std::ranges::find(outset.graphs, definition_.machine(id).prefix, &Outset::Standing::graph);
    carry_over_graph(outset, id, static_cast<std::size_t>(standing - outset.graphs.begin()));
  }
  defers_entry_ = false;
  refresh();
  take_changes();
}

void Runtime::carry_over_graph(const Outset& outset, GraphId id, std::size_t which) {
  const Time now = header.now;
  const Outset::Standing standing =
      which < outset.graphs.size() ? outset.graphs[which] : Outset::Standing{};
  Cursor& own = cursor(id);
  for (const auto& [name, expiry] : standing.triggers) {
    const std::optional<VariableId> trigger = find(definition_.variable_ids, name);
    if (trigger && definition_.trigger_slots[index(*trigger)] != no_index) {
      block.expiry(id, *trigger) = expiry;
    }
  }

  // The game has heard of all this already.
  const std::size_t heard = pending.size();
  const std::size_t open = clip_events.open.size();
  bool is_current = false;
  for (const Outset::Playing& playing : standing.playing) {
    std::optional<Entry> entry = entry_for(definition_, id, playing);
    is_current = entry.has_value();
    if (!entry) continue;
    enter(id, *entry, now);
    block.fader(id).newest().floor = playing.blend_done;
  }
  pending.resize(heard);
  clip_events.open.resize(std::min(open, clip_events.open.size()));

  if (const std::optional<StateId> resting = find_state(definition_, id, standing.resting)) {
    own.resting = definition_.state(*resting).start;
  }
  if (!is_current) {
    enter(id, {.to = definition_.machine(id).start, .cause = "reload", .afresh = true}, now);
  } else if (standing.ends < never && own.outline.progress.kind == Progress::Kind::ending) {
    release_drives(id, definition_.state(own.state).parent);
    own.outline.progress.ends = standing.ends;
  }
  own.settled = is_current && standing.settled;

  own.request = {.status = standing.status};
  if (!own.request.pending()) return;
  own.request.target = find_state(definition_, id, standing.target).value_or(StateId::none);
  own.request.may_cut = standing.may_cut;
  own.request.outdated = true;
  if (own.request.target == StateId::none) end_request(id, Status::failed, now);
}

}  // namespace segue
