#include <set>

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>

#include "expr/compile.hpp"
#include "load/loading.hpp"

namespace segue {
namespace {

template <class Id>
void keep_once(std::vector<Id>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

bool is_read(const Json* json) { return json != nullptr && json->kind != Json::Kind::null; }

/// The controller that a state's `clips` or `blend` is short for.
Json spelt_out(const std::string& type, Position at, std::vector<Json> members) {
  members.push_back(
      {.kind = Json::Kind::string, .text = type, .key = "type", .at = at, .key_at = at});
  std::ranges::rotate(members, members.end() - 1);
  return {.kind = Json::Kind::object, .items = std::move(members), .at = at};
}

class StateLinker {
 public:
  StateLinker(Loading& loading, StateId id, const std::set<std::string_view>& events)
      : loading_{loading},
        id_{id},
        spec_{*loading.states[index(id)].spec},
        site_{loading.states[index(id)].site},
        state_{loading.definition.states[index(id)]},
        logic_{loading.definition.state_logic[index(id)]},
        events_{events} {}

  void run() {
    state_.once = static_cast<bool>(spec_.once);
    state_.through = spec_.through;
    state_.final = spec_.final;
    state_.inertial = spec_.inertial.value;
    state_.root_motion = spec_.root_motion;
    state_.root_yaw = spec_.root_motion && spec_.root_yaw;
    state_.sync = spec_.sync.value;
    check_fields();
    link_loop();
    link_clock();
    link_enter_at();
    link_controllers();
  }

 private:
  void error(Position at, std::string code, std::string message) {
    loading_.problems.error(site_.at(at), std::move(code), std::move(message));
  }

  void check_fields() {
    int sources = 0;
    for (const Json* json :
         {spec_.clip.json, spec_.clips.json, spec_.blend.json, spec_.controllers.json}) {
      sources += json != nullptr ? 1 : 0;
    }
    const Json* clips = spec_.clips.json;
    if (sources > 1 || (sources == 0 && !state_.is_group)) {
      error(state_.source.at, "animator-state-source",
            "a state needs exactly one of \"clip\", \"clips\", \"blend\" and \"controllers\"");
    } else if (is_read(clips) && clips->items.empty()) {
      error(clips->at, "animator-state-source", "\"clips\" is empty");
    }
    if (spec_.once && spec_.loop) {
      error(spec_.once.at, "animator-once-invalid", "a state with \"once\" cannot loop");
    }
    if (!state_.is_group) {
      if (spec_.start) error(spec_.start.at, "invalid-group", "only a group has a \"start\"");
      return;
    }
    const std::array<std::pair<const char*, Position>, 6> own{{{"once", spec_.once.at},
                                                               {"length", spec_.length.at},
                                                               {"startPhase", spec_.start_phase.at},
                                                               {"sync", spec_.sync.at},
                                                               {"inertial", spec_.inertial.at},
                                                               {"enterAt", spec_.enter_at.at}}};
    for (const auto& [name, at] : own) {
      if (at.line > 0) {
        error(at, "invalid-group", fmt::format("\"{}\" belongs on a state, not on a group", name));
      }
    }
  }

  void link_loop() {
    if (spec_.loop) state_.loop = {0, 1};
    if (!spec_.loop_start && !spec_.loop_end) return;
    const Position at = spec_.loop_start ? spec_.loop_start.at : spec_.loop_end.at;
    if (!spec_.loop || spec_.clip.json == nullptr) {
      error(at, "animator-loop-range-invalid",
            "a loop range belongs on a looping state with one \"clip\", or on a blend point");
    } else if (spec_.loop_start.value >= spec_.loop_end.value) {
      error(at, "animator-loop-range-invalid", "\"loopStart\" must be less than \"loopEnd\"");
    } else {
      state_.loop = {spec_.loop_start.value, spec_.loop_end.value};
    }
  }

  void link_clock() {
    logic_.speed = spec_.speed;
    if (spec_.length) logic_.length = spec_.length.value;
    const double* phase = std::get_if<double>(&spec_.start_phase.value);
    logic_.start_phase = phase != nullptr ? Range{*phase, *phase} : Range{0, 1};
    if (phase == nullptr || spec_.length.value.min < spec_.length.value.max) {
      logic_.place = loading_.draw_place(hash_text(state_.name));
    }
    if (!spec_.speed_param) return;
    const Name& name = spec_.speed_param->param;
    logic_.speed_scale = spec_.speed_param->scale;
    logic_.speed_variable = loading_.find_variable(site_, name);
    if (!logic_.speed_variable) return;
    logic_.reads |= reads_of(*logic_.speed_variable);
    if (const ValueType type = loading_.definition.variables[index(*logic_.speed_variable)].type;
        type != ValueType::number) {
      error(name.at, "wrong-type",
            fmt::format("\"{}\" must be a number, but is {}", name.value, described(type)));
    }
  }

  void link_enter_at() {
    for (const auto& [name, at] : spec_.enter_at.value) {
      state_.enter_at.push_back(name);
      if (events_.contains(name) || loading_.lacks_assets || loading_.lacks_graphs) continue;
      error(at, "animator-event-invalid",
            fmt::format("no clip has an event \"{}\"{}", name,
                        loading_.problems.suggests() ? suggest(name, events_) : ""));
    }
  }

  void link_controllers() {
    if (const Json* clip = spec_.clip.json; is_read(clip)) add(*clip);
    if (const Json* clips = spec_.clips.json; clips != nullptr && !clips->items.empty()) {
      std::vector<Json> members{*clips};
      if (is_read(spec_.order.json)) members.push_back(*spec_.order.json);
      add(spelt_out("sequence", clips->at, std::move(members)));
    } else if (is_read(spec_.order.json)) {
      OrderWord unused{};
      reader().read(shape_of<OrderWord>(), &unused, *spec_.order.json, "order");
    }
    if (const Json* blend = spec_.blend.json; is_read(blend)) {
      if (const Json* type = blend->find("type")) {
        error(type->key_at, "unknown-key", "a state's \"blend\" is written without its \"type\"");
      } else {
        add(spelt_out("blend", blend->at, blend->items));
      }
    }
    if (const Json* list = spec_.controllers.json) {
      for (const Json& item : list->items) {
        Later<Child> child;
        if (reader().read(shape_of<Later<Child>>(), &child, item, "each item of \"controllers\"")) {
          add(item);
        }
      }
    }
    keep_once(state_.clips);
    keep_once(state_.drives);
  }

  [[nodiscard]] ValueReader reader() { return {loading_.fields, loading_.report_in(*site_.file)}; }

  void add(const Json& json) {
    std::optional<Node> node = link_controller(loading_, id_, json);
    if (!node) return;
    node->at = std::exchange(logic_.size, logic_.size + node->size);
    logic_.controllers.push_back(std::move(*node));
  }

  Loading& loading_;
  StateId id_;
  const StateSpec& spec_;
  const Site& site_;
  State& state_;
  StateLogic& logic_;
  const std::set<std::string_view>& events_;
};

/// Adds what a state means to its graph, and takes what it inherits from its group.
void connect(Definition& definition, StateId id, bool goes_back) {
  const State& state = definition.state(id);
  StateLogic& logic = definition.state_logic[index(id)];
  MachineLogic& machine = definition.machine_logic[index(state.graph)];
  machine.drives |= !state.drives.empty();
  machine.plays |= !state.clips.empty();
  machine.needs_lead |= !state.enter_at.empty() || state.sync == Sync::markers;
  machine.syncs |= state.sync != Sync::none;
  machine.inertial |= state.inertial;
  if (state.is_built_in) machine.one_shot_state = id;
  definition.reads |= logic.reads;

  if (state.parent != StateId::none) {
    const StateLogic& group = definition.logic(state.parent);
    logic.gate = group.gate;
    logic.running_groups = group.running_groups;
    if (!group.controllers.empty()) logic.running_groups.push_back(state.parent);
  }
  if (!state.through || goes_back) logic.gate = id;
}

}  // namespace

void link_states(Loading& loading) {
  std::set<std::string_view> events;
  for (const Clip& clip : loading.definition.clips) {
    for (const ClipEvent& event : clip.events) events.insert(event.name);
  }
  for (std::size_t i = 0; i < loading.states.size() && !loading.problems.stopped(); ++i) {
    const StateSpec* spec = loading.states[i].spec;
    if (spec != nullptr) StateLinker{loading, id_at<StateId>(i), events}.run();
    connect(loading.definition, id_at<StateId>(i),
            spec != nullptr && spec->once && !spec->once.value.then);
  }
}

}  // namespace segue
