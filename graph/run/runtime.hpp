#pragma once

#include <functional>
#include <memory>
#include <memory_resource>
#include <string>
#include <vector>

#include "play/clip_events.hpp"
#include "play/motions.hpp"
#include "play/score.hpp"
#include "route/stepper.hpp"
#include "run/block.hpp"

namespace segue {

struct Signals;
struct Outset;

/// A text that the game gave a variable and that the graph does not know.
struct GameText {
  VariableId variable{};
  std::string text;
};

/// When the activations have to be timed again, though no input changes.
struct Outlook {
  Time retime_at = never;  ///< A follower's rate changes, a cut ends or a trigger runs out.
  bool restless = false;   ///< A controller's timing changes with every step.
};

/// What the game has attached to a character, which outlasts a reload.
struct Attachments {
  void* game = nullptr;
  std::shared_ptr<Signals> signals;
  void (*deliver)(Signals& signals, const Event& event) = nullptr;
  std::size_t delivered = 0;  ///< How many of the published events the slots have had.
  bool is_busy = false;       ///< Inside an update or its slots.
  std::string* recording = nullptr;
  /// Earlier graphs, which events that are still to be read may point into.
  std::vector<Graph> former_graphs;
};

/// What a steady frame touches, kept together.
struct Steady {
  Header header;
  Time quiet_until{};  ///< Before this instant, a step only moves the clock.
  bool has_cuts = false;
  Score score;
};

/// What the stepper refers to, which has to be made before it.
struct Foundation {
  Graph graph;
  std::pmr::vector<std::uint64_t> words;  ///< The block.
  Block block;
  Inputs inputs;

  Foundation(Graph own_graph, std::pmr::memory_resource* memory);
};

/// The character behind the facade. Its members are defined in files by their job: `scheduler`
/// moves time, `activations` starts and ends states, `hooks` calls controllers, and `commands`
/// carries out what the game asks.
class Runtime final : public Steady, public Attachments, public Foundation, public Stepper {
 public:
  /// In `memory`. A `Character` owns the result.
  [[nodiscard]] static Runtime* make(Graph own_graph, void* own_game,
                                     std::pmr::memory_resource* memory) {
    return new (memory->allocate(sizeof(Runtime), alignof(Runtime)))
        Runtime{std::move(own_graph), own_game, memory};
  }

  using Stop = std::function<bool(const Event&)>;

  /// It is in no state until `begin`, `resume` or `carry_over`.
  Runtime(Graph own_graph, void* own_game, std::pmr::memory_resource* memory);

  // scheduler.cpp
  /// Runs up to `end`, or stops short of it.
  void run_until(Time end, const Stop* stop);
  [[nodiscard]] Mix mix_with_cuts() const;

  // commands.cpp
  void begin(std::uint64_t seed);
  /// Ends every request, span and controller, as the character is about to start over.
  void wind_up(bool ends_requests);
  void set(VariableId variable, double value);
  [[nodiscard]] Plan plan(StateId target, std::optional<double> within, bool accepts);
  void cancel(GraphId id);
  /// Enters a state at the game's word, not by a transition.
  void force(const Entry& entry);
  [[nodiscard]] std::vector<Hop> exits(GraphId id);
  /// Takes up a block that was just overwritten.
  void resume();
  /// Brings activations, motions and the score up to date.
  void refresh();

  // carry_over.cpp
  [[nodiscard]] Outset outset();
  void carry_over(const Outset& outset);
  [[nodiscard]] std::string_view text_of(VariableId variable) const;

  [[nodiscard]] const Definition& definition() const { return definition_; }
  [[nodiscard]] Cursor& cursor(GraphId id) const { return world_.cursor(id); }
  [[nodiscard]] std::pmr::memory_resource* memory() const {
    return words.get_allocator().resource();
  }

  std::pmr::vector<Event> pending;    ///< Since the last update ended.
  std::pmr::vector<Event> published;  ///< The last update's.
  ClipEvents clip_events;
  Motions motions;
  std::vector<GameText> texts;
  Outlook outlook;
  Travel root_delta;

 private:
  friend class HookContext;

  // scheduler.cpp
  void run_instant();
  void pass_time(Time to);
  void take_changes();
  [[nodiscard]] bool is_overworked();

  // activations.cpp
  void activate(GraphId id, const Entry& entry, const Cursor& left, StateId kept,
                Time now) override;
  void leave(GraphId id, const Entry& entry, const Cursor& left, StateId kept);
  /// Whether the entry is inertial, in which case it has recorded what it cuts.
  bool begin_cut(GraphId id, const Entry& entry, const Cursor& left);
  void drop(GraphId id, const Fade& fade, StateId kept);
  void retime(GraphId id, Reads changes);
  void retime_current(GraphId id, const Running& running, TimingPass& pass);
  void keep_step(const Running& leader, const Timing& leader_timing, const Running& follower,
                 TimingPass& pass);
  void write_score(bool silent = false);
  void write_part(GraphId id);
  void note(Event::Kind kind, StateId state);

  // hooks.cpp
  void retire(StateId state, const Instance& instance, bool gone) override;
  void retire_all(const Running& running, bool gone);
  /// Whether it called any.
  bool enter_fresh();
  void wake_due();
  void update_hooked(Time from);
  [[nodiscard]] Time next_wake() const;
  double draw(const DrawPlace& place) override;
  void report(StateId state, std::string_view code, std::string_view text) override;
  void emit(const Event& event) override { pending.push_back(event); }

  // commands.cpp
  void clear_block();
  void write(VariableId variable, double value, bool by_game);
  /// Makes the next update begin by seeing what is due.
  void look_again();

  // carry_over.cpp
  void describe_graph(GraphId id, Outset& outset);
  void carry_over_graph(const Outset& outset, GraphId id, std::size_t which);

  Time next_instant_{};
  Reads live_reads_ = 0;  ///< By the activations and layers.
  Reads changed_ = 0;     ///< Inputs that the activations have yet to see.
  bool needs_refresh_ = false;
  bool travels_ = false;
  bool updates_ = false;
  std::size_t work_ = 0;     ///< Transitions and events in this update,
  std::size_t counted_ = 0;  ///< of the pending events up to here.
  /// Controllers wait to be entered, since what they emit would be dropped.
  bool defers_entry_ = false;
  std::pmr::vector<Hop> hops_;
  mutable std::pmr::vector<Cut> cuts_;
};

}  // namespace segue
