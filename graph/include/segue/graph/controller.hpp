#pragma once

/// @file
/// What a controller sees of segue. These are abstract interfaces, so a plugin library links
/// nothing. Each lasts only for the call that it is passed to.
///
/// A controller is a struct: an immutable definition that all characters share, on any threads.
/// `describe` lists its fields. All other members are optional and must not throw, and those after
/// `prepare` get no `State` if it has none.
///
///     static void describe(Fields<Self>&);
///     struct State;                          plain data, one for each activation
///     static constexpr bool draws = false;   saves the counter that draw needs
///     void prepare(Setup&);                  once, after its fields are read
///     void choose(Query&, State&) const;     picks the child to play
///     Timing timing(Query&, State&) const;   says how long it lasts
///     void mix(Mixer&, const State&) const;  declares its plays
///     void enter(Context&, State&) const;
///     void update(Context&, State&, double seconds, float weight) const;
///     void wake(Context&, State&) const;     at the instant given to wake_at
///     void leave(Context&, State&) const;    it stops being current
///     void exit(Context&, State&) const;     it has faded out
///     bool accepts(std::span<const double> cells, const State&) const;
///                                            false refuses the stored snapshot that holds them
///
/// The planner calls `choose`, `timing` and `mix` too, on a `State` of its own, to look ahead. They
/// must change nothing but that. All three run again when a variable that they read changes.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <segue/graph/clip.hpp>
#include <segue/graph/clock.hpp>
#include <segue/graph/fields.hpp>
#include <segue/graph/value.hpp>

namespace segue {

/// The loader, as `prepare` sees it.
class Setup {
 public:
  /// Reports a problem at the field that `path` leads to, such as `points/2/at`. The load fails.
  virtual void error(std::string_view path, std::string code, std::string message) = 0;

  /// Copy what is needed, such as its length: the reference lasts only for `prepare`.
  [[nodiscard]] virtual const Clip& clip(ClipId clip) const = 0;
  [[nodiscard]] virtual ValueType type(VariableId variable) const = 0;
  /// The value of a text, which `Character::get` can then turn back into it.
  [[nodiscard]] virtual double intern(std::string_view text) = 0;
  /// Finds a state of a parallel graph to drive it to, given the fields that hold the two names. If
  /// there is none, it reports that and gives `StateId::none`.
  [[nodiscard]] virtual StateId find_target(std::string_view graph_field,
                                            std::string_view target_field) = 0;
  /// Whether the child keeps nothing from one call to the next, so that calls to it may be skipped.
  [[nodiscard]] virtual bool is_stateless(Child child) const = 0;
  [[nodiscard]] virtual bool state_loops() const = 0;
  /// The state's `speed`, without its `speedParam`.
  [[nodiscard]] virtual double state_speed() const = 0;

  /// Gives each activation `count` numbers, all 0 at first, for what a State cannot size.
  virtual void reserve_cells(std::size_t count) = 0;
  /// Its children play one at a time, as `choose` picks them, and with `fades` the earlier ones
  /// fade out. Otherwise they all run together, and its `timing` and `mix` pass each a clock.
  virtual void children_take_turns(bool fades) = 0;

  /// @name For the checker
  /// It looks for loop seams and for states that freeze.

  /// It plays `clip` on its clock. With `repeats`, that clip goes round when the clock loops.
  virtual void runs(ClipId clip, bool repeats) = 0;
  /// The clock that it gives `child` loops over `range`.
  virtual void loops(Child child, const Loop& range) = 0;

 protected:
  ~Setup() = default;
};

/// What every member of a running controller can read.
class Reading {
 public:
  /// On the character's clock. When the planner asks, it is an instant yet to come.
  [[nodiscard]] virtual Time now() const = 0;
  /// 0 for a field that was left out.
  [[nodiscard]] virtual double value(Expression expression) = 0;
  /// True for a field that was left out.
  [[nodiscard]] virtual bool value(Condition condition) = 0;
  /// A boolean is 0 or 1, and a text its `text_value`.
  [[nodiscard]] virtual double value(Input variable) = 0;
  /// The numbers that `Setup::reserve_cells` asked for.
  [[nodiscard]] virtual std::span<double> cells() = 0;

 protected:
  ~Reading() = default;
};

/// How long a controller lasts. A state takes its length from the first controller that has one.
struct Timing {
  double length = 0;      ///< Seconds at rate 1, or 0 for none.
  bool of_clips = false;  ///< An "end" window opens early, so that the blend finishes with it.
  bool exact = true;      ///< False makes an ETA that depends on it an estimate.
  /// Where it is. Left empty, it runs over `length` on the controller's clock.
  std::optional<Playhead> playhead;
};

/// When a driving controller ends: a drawn number of seconds after its graph arrives, or when the
/// target's clip ends or is left.
struct DriveHold {
  Range seconds;
  bool until_end = false;
};

/// What `choose` and `timing` get.
class Query : public Reading {
 public:
  [[nodiscard]] virtual const Clock& clock() const = 0;
  /// True on the first call for this activation.
  [[nodiscard]] virtual bool entering() const = 0;
  /// False if the variable is known not to have changed since the last call.
  [[nodiscard]] virtual bool may_have_changed(Input variable) const = 0;
  /// From 0 up to 1. Draw only when `entering`: the planner cannot know the result, and takes 0.5.
  [[nodiscard]] virtual double draw() = 0;
  /// Tells the game that something is amiss. Both texts must last as long as the definition.
  virtual void report(std::string_view code, std::string_view message) = 0;

  /// For children that take turns: starts `child` at 0, unless it is the one playing.
  virtual void play(Child child, double fade_seconds = 0) = 0;
  /// For children that run together: call it for each, with the clock that `mix` will give it.
  virtual Timing timing(Child child, const Clock& clock) = 0;

  /// It requests `target` of a parallel graph on entry, and ends by `hold`.
  virtual void drive(StateId target, const DriveHold& hold) = 0;
  /// It ends when it calls `Context::finish`, which the planner expects after `estimate` seconds.
  virtual void ends_by_itself(double estimate = 0) = 0;
  /// Its timing is still changing, so ask again after the next step.
  virtual void ask_again() = 0;

 protected:
  ~Query() = default;
};

/// The part that a clip or child has in its controller.
struct Share {
  double weight = 1;
  std::optional<Ramp> fade;  ///< Multiplies the weight, held between 0 and 1.
  bool fires_events = true;  ///< False keeps its clips' events from the game.
  /// A play whose key changes has started afresh. Plays of one controller need different keys.
  std::uint64_t key = 0;
  /// It has been running without being declared, so its appearing is not a start.
  bool resumes = false;
};

/// What `mix` gets. The core works out events and root travel from what is declared here.
class Mixer : public Reading {
 public:
  [[nodiscard]] virtual const Clock& clock() const = 0;
  /// Plays `clip` wherever `playhead` is, from now until `mix` is next called. For a plain clip
  /// that is `clock().playhead(seconds)`, with the length that `timing` gave.
  virtual void play(ClipId clip, const Playhead& playhead, const Share& share = {}) = 0;
  /// Has `child` declare its plays, scaled by `share`.
  virtual void mix(Child child, const Clock& clock, const Share& share) = 0;
  /// What was declared holds only until `time`.
  virtual void mix_again_at(Time time) = 0;

 protected:
  ~Mixer() = default;
};

/// What `enter`, `update`, `wake`, `leave` and `exit` get.
class Context : public Reading {
 public:
  /// Seconds since it was entered, at its state's rate.
  [[nodiscard]] virtual double seconds() const = 0;
  /// From 0 up to 1, by the character's seed, this place in the graph and how often it has drawn.
  [[nodiscard]] virtual double draw() = 0;
  /// The pointer that the character was made with.
  [[nodiscard]] virtual void* game() const = 0;

  /// A trigger is set whatever the value. A value that is not finite is ignored.
  virtual void set(Output variable, double value) = 0;
  /// Adds an event to the character's list. Both texts must last as long as the definition.
  virtual void emit(std::string_view name, double value = 0, std::string_view text = {}) = 0;
  /// As `Query::report`.
  virtual void report(std::string_view code, std::string_view message) = 0;
  /// Ends a controller whose `timing` called `ends_by_itself`.
  virtual void finish() = 0;
  /// Calls `wake` at the exact instant at which `seconds()` reaches `seconds`, in place of any
  /// earlier such call.
  virtual void wake_at(double seconds) = 0;

 protected:
  ~Context() = default;
};

}  // namespace segue
