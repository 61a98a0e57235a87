#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include <segue/graph/graph.hpp>
#include <segue/graph/registry.hpp>
#include <segue/graph/root_track.hpp>
#include <segue/planner/cost_tables.hpp>

#include "expr/program.hpp"
#include "names.hpp"
#include "route/cursor.hpp"
#include "route/scratch.hpp"

namespace segue {

inline constexpr std::uint32_t no_index = UINT32_MAX;

/// A place in the graph that draws.
struct DrawPlace {
  std::uint32_t counter = no_index;
  std::uint64_t hash = 0;  ///< Of its path, so that edits elsewhere do not change its draws.
};

/// One controller as written. Offsets count from the start of its memory in an activation.
struct Node {
  const ControllerType* type = nullptr;
  std::shared_ptr<void> definition;
  std::vector<Node> children;
  std::uint32_t id = 0;
  std::uint32_t lanes = 0;  ///< How many children play at once if they take turns, else 0.
  bool hooked = false;      ///< It has a member that takes a `Context`.
  bool any_hooked = false;  ///< It does, or something inside it.
  DrawPlace place;
  std::size_t cells = 0;
  std::size_t at = 0;  ///< Where it lies among the controllers that run together with it.
  std::size_t state_at = 0;
  std::size_t cells_at = 0;
  std::size_t children_at = 0;
  std::size_t lane_size = 0;
  std::size_t size = 0;
};

/// What running a state takes, beyond its public description.
struct StateLogic {
  std::vector<Node> controllers;
  std::size_t size = 0;                  ///< Of its controllers' memory.
  Reads reads = 0;                       ///< By its clock and controllers.
  Reads exit_reads = 0;                  ///< By its automatic exits.
  std::vector<TransitionId> interrupts;  ///< Its automatic exits that interrupt,
  std::vector<TransitionId> automatic;   ///< and the others.
  std::vector<StateId> running_groups;   ///< Those round it with controllers, outermost first.
  std::optional<Outline> fixed;          ///< For an entry at time 0, if it is always the same.
  StateId gate = StateId::none;  ///< The innermost of it and its groups that routes may not cross.

  double speed = 1;
  std::optional<VariableId> speed_variable;
  double speed_scale = 1;
  std::optional<Range> length;
  Range start_phase;
  DrawPlace place;
  std::map<ClipId, std::uint32_t> pinned;  ///< Indices into `Definition::pinned`.
  std::size_t group_at = 0;                ///< Where a group's activity lies in the block.

  /// It has a vertex in the tables for each of these blends into it, shortest first.
  std::vector<Time> blends;
  std::uint32_t first_vertex = 0;

  [[nodiscard]] std::uint32_t vertex(Time blend) const {
    std::uint32_t i = 0;
    while (i + 1 < blends.size() && blends[i + 1] <= blend) ++i;
    return first_vertex + i;
  }
};

struct TransitionLogic {
  Reads reads = 0;
  std::uint32_t automatic = no_index;  ///< Its number among its graph's automatic transitions.
  std::uint32_t key = 0;               ///< Hops that share one have the same future.
  std::uint32_t vertex = 0;
  bool enters_at = false;
};

/// A hop out of a vertex of the tables.
struct Way {
  CostTables::Edge edge;
  TransitionId transition{};
  Hold hold = Hold::none;
  bool is_certain = false;  ///< It takes just the edge's time, whatever the inputs.
};

struct MachineLogic {
  TransitionId one_shot_back{};  ///< It also holds the graph's default blend.
  StateId one_shot_state{};
  bool drives = false;
  bool plays = false;       ///< Some state has a clip.
  bool needs_lead = false;  ///< Some state has `enterAt` or syncs by markers.
  bool inertial = false;
  bool syncs = false;
  Reads exit_reads = 0;
  std::uint32_t automatic = 0;  ///< How many of its transitions are.
  std::uint32_t keys = 0;       ///< Which is also the length of the longest route.
  std::optional<CostTables> tables;
  std::vector<std::vector<Way>> ways;  ///< For each vertex, in file order, or none.

  std::optional<LayerStyle> style;
  /// The weights of its layer and of those round it, each with the graph that it was written in.
  std::vector<std::pair<ExpressionId, GraphId>> weights;

  // Its parts of the state block.
  std::size_t route_at = 0;
  std::size_t started_at = 0;
  std::size_t cursor_at = 0;
  std::size_t forecast_end = 0;  ///< A forecast copies from `cursor_at` up to here.
  std::size_t fades_at = 0;
  std::size_t activities_at = 0;
  std::size_t activity_size = 0;
  std::size_t activations = 0;
  std::size_t cuts_at = 0;
};

/// A phase of a clip at which an event fires.
struct Mark {
  double phase = 0;
  std::uint32_t event = 0;
  bool ends_span = false;
};

struct ClipLogic {
  std::vector<Mark> marks;  ///< In order.
  std::set<std::string, std::less<>> event_names;
};

/// All that a `Graph` holds.
struct Definition {
  Registry registry;  ///< First, so that plugins' code outlasts their controllers.

  std::vector<Mention> mentions;
  std::vector<std::filesystem::path> files;
  std::vector<Machine> machines;
  std::vector<State> states;
  std::vector<Transition> transitions;
  std::vector<Variable> variables;
  std::vector<Clip> clips;

  std::vector<MachineLogic> machine_logic;
  std::vector<StateLogic> state_logic;
  std::vector<TransitionLogic> transition_logic;
  std::vector<ClipLogic> clip_logic;
  std::vector<Program> programs;
  std::vector<PinnedClip> pinned;
  std::map<ClipId, std::uint32_t> pinned_for_motions;
  std::vector<std::uint64_t> draw_places;    ///< The hash of each counter's place.
  std::vector<std::uint32_t> trigger_slots;  ///< For each variable.
  std::size_t triggers = 0;
  std::size_t joints = 0;
  std::size_t morphs = 0;
  Reads reads = 0;    ///< By all expressions.
  Reads written = 0;  ///< By controllers.

  NameMap<GraphId> graph_ids;
  NameMap<StateId> state_ids;
  NameMap<VariableId> variable_ids;
  NameMap<ClipId> clip_ids;
  std::map<double, std::string> texts;  ///< By value.

  std::size_t expiries_at = 0;
  std::size_t draws_at = 0;
  std::size_t block_size = 0;
  /// Equal for graphs that can take over each other's state blocks.
  std::uint64_t fingerprint = 0;

  mutable ScratchPool scratch;

  [[nodiscard]] const Machine& machine(GraphId id) const { return machines[index(id)]; }
  [[nodiscard]] const State& state(StateId id) const { return states[index(id)]; }
  [[nodiscard]] const Transition& transition(TransitionId id) const {
    return transitions[index(id)];
  }
  [[nodiscard]] const Clip& clip(ClipId id) const { return clips[index(id)]; }
  [[nodiscard]] const Program& program(ExpressionId id) const { return programs[index(id)]; }
  [[nodiscard]] const MachineLogic& logic(GraphId id) const { return machine_logic[index(id)]; }
  [[nodiscard]] const StateLogic& logic(StateId id) const { return state_logic[index(id)]; }
  [[nodiscard]] const ClipLogic& logic(ClipId id) const { return clip_logic[index(id)]; }
  [[nodiscard]] const TransitionLogic& logic(TransitionId id) const {
    return transition_logic[index(id)];
  }

  [[nodiscard]] bool has_event(ClipId id, std::string_view name) const {
    return logic(id).event_names.contains(name);
  }

  [[nodiscard]] bool contains(StateId group, StateId inner) const {
    return inner >= group && inner < state(group).end;
  }

  /// A state's number within its graph, and back.
  [[nodiscard]] std::uint32_t local(StateId id) const {
    return index(id) - index(machine(state(id).graph).first_state);
  }
  [[nodiscard]] StateId state_of(GraphId graph, std::uint32_t local) const {
    return id_at<StateId>(index(machine(graph).first_state) + local);
  }

  [[nodiscard]] Window window(StateId from, TransitionId exit) const {
    const Transition& own = transition(exit);
    if (own.window) return *own.window;
    const bool any = state(from).loop || own.interrupt || logic(exit).enters_at;
    return {any ? Window::Kind::any : Window::Kind::end};
  }

  /// Whether the tables have a vertex for just this entry, and nothing but a route can move it.
  [[nodiscard]] bool is_plain_entry(StateId to, Time blend) const {
    const StateLogic& own = logic(to);
    return !logic(state(to).graph).drives && own.interrupts.empty() &&
           own.blends[own.vertex(blend) - own.first_vertex] == blend;
  }

  /// The state or group that a hop enters and that only routes ending inside it may, or none.
  [[nodiscard]] StateId gate_between(StateId from, StateId to) const {
    const StateId gate = logic(to).gate;
    return gate != to && gate != StateId::none && contains(gate, from) ? StateId::none : gate;
  }
};

}  // namespace segue
