#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <glm/vec3.hpp>

#include <segue/graph/event.hpp>
#include <segue/graph/graph.hpp>
#include <segue/graph/mix.hpp>
#include <segue/graph/motion.hpp>
#include <segue/graph/plan.hpp>
#include <segue/graph/snapshot.hpp>

namespace segue {

struct Signals;
class Runtime;

/// A variable's value. A trigger's is whether it is set for the root graph.
using Value = std::variant<double, bool, std::string_view>;

/// A move along the ground and a turn about Y.
struct Travel {
  glm::dvec3 translation{0.0};  ///< In the character's frame as it was before the move.
  double yaw = 0;               ///< Radians, turning +Z toward +X.
};

/// A state that is current or still fading out.
struct Activation {
  StateId state{};
  float weight = 0;
};

/// One running instance of a graph. Use each from one thread at a time, its const members too.
///
/// A call that fails changes nothing, and only its `Result` tells: a misspelt name is otherwise
/// silent. Looking an id up once is faster than passing a name. It can be moved but not copied; one
/// that was moved from can only be assigned to or destroyed.
class Character {
 public:
  /// Enters each graph's start state. `seed` settles every random draw. `game` is what controllers
  /// get from `Context::game`. `memory` must outlive the character.
  explicit Character(Graph graph, std::uint64_t seed = 0, void* game = nullptr,
                     std::pmr::memory_resource* memory = std::pmr::get_default_resource());

  [[nodiscard]] const Graph& graph() const;

  /// @name Inputs
  /// They take effect at once, but transitions start only inside `update`.

  /// Fails for a value of another type than the variable's, or a number that is not finite. A text
  /// is copied.
  Result<void> set(VariableId variable, const Value& value);
  Result<void> set(std::string_view variable, const Value& value);
  /// Whole numbers, which `Value` would refuse as narrowing.
  template <class Name, std::integral Whole>
    requires(!std::same_as<Whole, bool>)
  Result<void> set(const Name& variable, Whole value) {
    return set(variable, Value{static_cast<double>(value)});
  }
  /// A text lasts until the next call that changes the character.
  [[nodiscard]] Result<Value> get(VariableId variable) const;
  [[nodiscard]] Result<Value> get(std::string_view variable) const;
  /// Sets it for the seconds that the graph gives it, or until a transition uses it.
  Result<void> trigger(VariableId trigger);
  Result<void> trigger(std::string_view trigger);
  /// Scales all of the character's time, by 0 to `max_rate`.
  Result<void> set_speed(double speed);
  [[nodiscard]] double speed() const;

  /// @name Routes

  /// Sets off for `target` by the route that arrives soonest, unless that takes over `within`
  /// seconds.
  Plan request(StateId target, std::optional<double> within = {});
  Plan request(std::string_view target, std::optional<double> within = {});
  /// What `request` would answer. It changes nothing.
  [[nodiscard]] Plan plan(StateId target, std::optional<double> within = {}) const;
  [[nodiscard]] Plan plan(std::string_view target, std::optional<double> within = {}) const;
  /// Ends a graph's pending request, if it has one, where it stands.
  Result<void> cancel(GraphId graph = GraphId::root);
  /// Starts `state` afresh with no blend, at `phase` if one is given, and cancels the request.
  Result<void> teleport(StateId state, std::optional<double> phase = {});
  Result<void> teleport(std::string_view state, std::optional<double> phase = {});
  /// Plays a state or clip once, with the default blend, and goes back. A request carries on after.
  Result<void> play(StateId state);
  Result<void> play(ClipId clip, GraphId graph);
  /// A state, or else a clip. A clip plays in the first graph that plays any, or in the one that a
  /// prefix such as `body:` names.
  Result<void> play(std::string_view name);
  /// As newly made, with the same seed. Slots stay connected.
  void reset();

  /// @name Time

  /// Runs `seconds` on, then calls the slots. Returns the seconds not used, which are 0 unless it
  /// reached the limit on the work of one update.
  Result<double> update(double seconds);
  /// The same, but it stops at the instant of the first event that `stop` accepts.
  Result<double> update(double seconds, const std::function<bool(const Event&)>& stop);
  /// `update` without the slots, which `deliver` then calls: the two may be on different threads.
  Result<double> advance(double seconds);
  void deliver();

  /// @name Outputs

  /// What plays now. It lasts until the next call that changes the character.
  [[nodiscard]] Mix mix() const;
  /// What happened in the last update, and in the calls between it and the one before, in time
  /// order. The list lasts until the next update.
  [[nodiscard]] std::span<const Event> events() const;
  /// What the calls since the last update have caused. The next update's list begins with these.
  [[nodiscard]] std::span<const Event> pending_events() const;
  /// Include `<segue/graph/signals.hpp>` to use it.
  [[nodiscard]] Signals& signals();
  /// Root travel in the last update.
  [[nodiscard]] Travel root_delta() const;
  /// All root travel, in the frame that the character started in.
  [[nodiscard]] Travel root_total() const;

  /// The character's own clock, which starts at 0 and runs at its `speed`.
  [[nodiscard]] Time now() const;
  /// The state that was entered last, even while it blends in. Never a group.
  [[nodiscard]] StateId current(GraphId graph = GraphId::root) const;
  /// How far the current state has got, from 0 to 1.
  [[nodiscard]] double phase(GraphId graph = GraphId::root) const;
  /// Whether `state` is current, or is a group that the current state is inside.
  [[nodiscard]] bool is_in(StateId state) const;
  /// `is_in`, with the blend over and the graphs that it drives arrived.
  [[nodiscard]] bool has_settled_in(StateId state) const;
  /// Of a graph's latest accepted request: `planned`, `blocked`, or how it ended.
  [[nodiscard]] Status status(GraphId graph = GraphId::root) const;
  /// The target of a graph's pending request, or none.
  [[nodiscard]] StateId target(GraphId graph = GraphId::root) const;

  /// @name For tools
  /// These allocate.

  /// Oldest first. Their weights sum to 1.
  [[nodiscard]] std::vector<Activation> activations(GraphId graph = GraphId::root) const;
  /// Why is it waiting? For each exit of the current state, what holds it and for how long.
  [[nodiscard]] std::vector<Hop> exits(GraphId graph = GraphId::root) const;
  /// Whether a condition holds, as the root graph would see it.
  [[nodiscard]] Result<bool> holds(std::string_view condition) const;

  /// @name Motions added at run time
  /// A call for one that is gone fails with `unknown-motion`.

  /// Fades it in from now. Fails past `max_motions`, or for a style that does not fit the rig.
  Result<MotionId> add_motion(Motion motion);
  /// Restarts it with `clip`, on top of the others of its priority. Its style is forgotten.
  Result<void> change_motion(MotionId motion, ClipId clip);
  /// Fades it out.
  Result<void> remove_motion(MotionId motion);
  Result<void> accelerate_motion(MotionId motion, const Acceleration& acceleration);
  Result<void> style_motion(MotionId motion, LayerStyle style);
  /// The latest motion with that name that is not fading out, or none.
  [[nodiscard]] MotionId find_motion(std::string_view name) const;
  /// Null once it is gone. It lasts until the next call that changes the character.
  [[nodiscard]] const Motion* motion(MotionId motion) const;

  /// @name Snapshots and hot reload

  /// Overwrites `snapshot`, which then owes nothing to this character.
  void save(Snapshot& snapshot) const;
  /// A snapshot made with an edited graph is carried over by names, as in `reload`.
  Result<void> restore(const Snapshot& snapshot);
  /// A snapshot as bytes to store, with a version and a checksum.
  [[nodiscard]] std::string serialize() const;
  /// Refuses bytes that are damaged, or hold an impossible state, with `damaged-snapshot`.
  Result<void> deserialize(std::string_view bytes);
  /// Equal for characters in the same state, at any frame rate.
  [[nodiscard]] std::uint64_t hash() const;
  /// Runs on in an edited graph, keeping states, phases, variables and requests by name. Ids belong
  /// to one graph, so look them up again.
  Result<void> reload(Graph graph);

  /// From now on, appends each call that changes the character to `scenario`, as a command that
  /// replays it. Null stops that. The string must outlive the recording.
  void record(std::string* scenario);

 private:
  struct Release {
    void operator()(Runtime* runtime) const;
  };
  std::unique_ptr<Runtime, Release> runtime_;
};

}  // namespace segue
