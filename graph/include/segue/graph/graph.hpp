#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <segue/graph/clip.hpp>
#include <segue/graph/diagnostic.hpp>
#include <segue/graph/ids.hpp>
#include <segue/graph/mix.hpp>
#include <segue/graph/value.hpp>
#include <segue/planner/window.hpp>

namespace segue {

/// Where something was written.
struct Source {
  std::uint32_t file = 0;  ///< An index into `Graph::files`.
  Position at;
};

/// How a blend's weight follows its progress.
enum class Curve : std::uint8_t { linear, smooth, ease_in, ease_out };
/// How a state takes its first phase from the state left.
enum class Sync : std::uint8_t { none, phase, markers, mirror };

/// A transition as written. One with several sources is an exit of each of them.
struct Transition {
  /// Never a group. `none` for the way back from a one-shot, which depends on what played before.
  StateId to = StateId::none;
  Time duration{};               ///< Of the blend.
  Time cost{};                   ///< Added when routes are compared, but not to an ETA.
  std::optional<Window> window;  ///< If it was given; `Graph::window` applies the default.
  ExpressionId when = ExpressionId::none;
  ExpressionId wait_for = ExpressionId::none;
  ExpressionId estimate = ExpressionId::none;
  double chance = 0;  ///< 0 if it has none.
  Curve curve = Curve::linear;
  bool automatic = false;
  bool interrupt = false;
  bool from_once = false;        ///< Added by a state's `once`.
  bool from_any = false;         ///< Its `from` is "*".
  std::vector<StateId> sources;  ///< The states and groups that it was written on or names.
  Source source;
};

/// A clip that runs on a state's clock, as against one that an expression places.
struct RunningClip {
  ClipId clip{};
  std::uint32_t curves = 0;  ///< As `Play::curves`.
  Loop loop;                 ///< The range that it repeats by itself.
};

/// A state, or a group of states.
struct State {
  std::string name;  ///< In full, such as `body:bench/sit`.
  GraphId graph{};
  StateId parent = StateId::none;  ///< The group that it is in, if any.
  StateId end{};                   ///< The first state after it that is not inside it.
  StateId start{};  ///< Where a transition to it leads: itself, unless it is a group.
  bool is_group = false;
  /// The state in which a graph plays a clip for `Character::play`. Files cannot name it.
  bool is_built_in = false;
  bool once = false;
  bool through = true;
  bool final = false;
  bool inertial = false;
  bool root_motion = false;
  bool root_yaw = false;
  Sync sync = Sync::none;
  Loop loop;
  std::vector<std::string> enter_at;
  std::vector<TransitionId> exits;   ///< In file order, those of its groups and "*" included.
  std::vector<ClipId> clips;         ///< All that its controllers can play.
  std::vector<RunningClip> running;  ///< Those that its controllers say run on its clock.
  std::vector<StateId> drives;       ///< All targets that its controllers can drive a graph to.
  /// How its phase runs after an entry at time 0, if no variable, draw or other state changes that.
  std::optional<Progress> progress;
  Source source;
};

/// One of the graphs that run side by side.
struct Machine {
  std::string name;       ///< The root's own, or the path to it from the root, such as `body:face`.
  std::string prefix;     ///< What the names of its states begin with.
  GraphId parent{};       ///< The root is its own.
  GraphId end{};          ///< The first graph after it that does not run beneath it.
  StateId first_state{};  ///< Its states have the ids from this one up to `end_state`.
  StateId end_state{};
  StateId start{};
  Source source;
};

/// A variable or a trigger, as declared.
struct Variable {
  std::string name;
  ValueType type = ValueType::number;
  double initial = 0;  ///< For a trigger, the seconds that it stays set.
  bool used = false;   ///< Some expression or controller names it.
  Source source;
};

/// A place where a file names a state or group, for tools that rename or move one.
struct Mention {
  Source source;  ///< Of the JSON string: the name itself, or an expression that holds it.
  std::string written;
  StateId state{};
};

struct Definition;

/// A loaded graph file, with the graphs that run beside it. It never changes: copies share it, and
/// any number of characters on any threads may use it at once.
class Graph {
 public:
  /// For the loader. A game gets its graphs from `load` or `load_graph`.
  explicit Graph(std::shared_ptr<const Definition> definition)
      : definition_{std::move(definition)} {}

  /// @name Lists
  /// An id is an index into its list. They last as long as any copy of the graph.

  [[nodiscard]] std::span<const Machine> machines() const;
  [[nodiscard]] std::span<const State> states() const;
  [[nodiscard]] std::span<const Transition> transitions() const;
  [[nodiscard]] std::span<const Variable> variables() const;
  [[nodiscard]] std::span<const Clip> clips() const;
  [[nodiscard]] std::span<const Mention> mentions() const;
  /// The graph files that it was read from, the root's first.
  [[nodiscard]] std::span<const std::filesystem::path> files() const;

  /// @name By id
  /// The id must be one of this graph's, and not `none`. That is not checked.

  [[nodiscard]] const Machine& machine(GraphId id) const { return machines()[index(id)]; }
  [[nodiscard]] const State& state(StateId id) const { return states()[index(id)]; }
  [[nodiscard]] const Transition& transition(TransitionId id) const {
    return transitions()[index(id)];
  }
  [[nodiscard]] const Variable& variable(VariableId id) const { return variables()[index(id)]; }
  [[nodiscard]] const Clip& clip(ClipId id) const { return clips()[index(id)]; }

  /// @name By name
  /// Each fails with a suggestion for a near miss. A state goes by its full name.

  [[nodiscard]] Result<StateId> find_state(std::string_view name) const;
  [[nodiscard]] Result<GraphId> find_graph(std::string_view name) const;
  [[nodiscard]] Result<VariableId> find_variable(std::string_view name) const;
  [[nodiscard]] Result<ClipId> find_clip(std::string_view name) const;

  /// @name Questions
  /// As above, their ids must be this graph's.

  /// A state's name without its graph's prefix.
  [[nodiscard]] std::string_view local_name(StateId id) const;
  /// Whether `inner` is `group` or lies inside it.
  [[nodiscard]] bool contains(StateId group, StateId inner) const;
  /// The window that `exit` has as an exit of `from`.
  [[nodiscard]] Window window(StateId from, TransitionId exit) const;
  /// An expression as it was written.
  [[nodiscard]] std::string_view text(ExpressionId id) const;
  /// Every text that the graph's files give to a variable or compare one with.
  [[nodiscard]] std::vector<std::string_view> texts() const;
  /// Whether some chain of transitions leads from `from` to `target`, `through` respected.
  [[nodiscard]] bool leads_to(StateId from, StateId target) const;

  /// The size of one character's state block.
  [[nodiscard]] std::size_t block_bytes() const;

  /// For segue's own use.
  [[nodiscard]] const Definition& definition() const { return *definition_; }

 private:
  std::shared_ptr<const Definition> definition_;
};

}  // namespace segue
