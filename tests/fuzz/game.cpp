#include "fuzz/game.hpp"

#include <cmath>
#include <random>

#include <segue/graph/signals.hpp>

#include "fuzz/checks.hpp"
#include "fuzz/choices.hpp"

namespace segue::fuzz {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr double longest_step = max_seconds;
#else
constexpr double longest_step = 100;  // Here an update runs on to a million events.
#endif

std::ptrdiff_t root_request_ends(std::span<const Event> events) {
  return std::ranges::count_if(events, [](const Event& event) {
    return event.kind == Event::Kind::request_ended && event.graph == GraphId::root &&
           event.name.empty();
  });
}

class Game {
 public:
  Game(Character& character, std::span<const Actor> actors, std::string_view calls)
      : character_{character}, actors_{actors}, choose_{calls} {
    open_requests_ = requests_in_sight();
  }

  void play() {
    while (choose_.any_left()) {
      if (choose_.one_in(3)) {
        step();
        check_outputs(character_, rig());
      } else {
        call();
      }
      require(open_requests_ == requests_in_sight(), "each accepted request ends exactly once");
    }
    character_.record(nullptr);
  }

 private:
  [[nodiscard]] const Graph& graph() const { return character_.graph(); }

  [[nodiscard]] const Rig& rig() const {
    const auto definition = [](const Actor& actor) { return &actor.graph.definition(); };
    return std::ranges::find(actors_, &graph().definition(), definition)->rig;
  }

  /// The root's pending request, and those whose ends are yet to be delivered.
  [[nodiscard]] std::ptrdiff_t requests_in_sight() const {
    return root_request_ends(character_.pending_events()) +
           (character_.target() == StateId::none ? 0 : 1);
  }

  StateId state() { return choose_.id<StateId>(graph().states().size()); }
  GraphId machine() { return choose_.id<GraphId>(graph().machines().size()); }
  VariableId variable() { return choose_.id<VariableId>(graph().variables().size()); }
  ClipId clip() { return choose_.id<ClipId>(graph().clips().size()); }
  MotionId motion() { return choose_.id<MotionId>(4); }

  Value value(VariableId id) {
    const bool fits = index(id) < graph().variables().size() && !choose_.one_in(8);
    const ValueType type = fits ? graph().variable(id).type : id_at<ValueType>(choose_.below(3));
    if (type == ValueType::number) return choose_.number();
    if (type != ValueType::text) return choose_.one_in(2);
    const std::vector<std::string_view> known = graph().texts();
    return known.empty() || choose_.one_in(4) ? choose_.text() : known[choose_.below(known.size())];
  }

  LayerStyle style() {
    const auto mode = [&] { return choose_.id<LayerMode>(4); };
    const auto size = [&](std::size_t right) { return choose_.one_in(8) ? 1 : right; };
    LayerStyle made{mode(), choose_.id<LayerReference>(2), choose_.one_in(2)};
    if (choose_.one_in(2)) made.rate = choose_.single();
    if (choose_.one_in(4)) made.mask.resize(size(rig().joint_count()), choose_.single());
    if (choose_.one_in(4)) made.joint_modes.resize(size(rig().joint_count()), mode());
    if (choose_.one_in(4)) made.morph_modes.resize(size(rig().morphs().size()), mode());
    return made;
  }

  /// Makes a call that may be refused.
  template <class Call>
  bool attempt(Call call) {
    const std::uint64_t before = character_.hash();
    if (accepted(call())) return true;
    require(character_.hash() == before, "a call that fails changes nothing");
    return false;
  }

  void step() {
    double seconds = choose_.number() / (choose_.one_in(2) ? 1 : 8);
    const double played = seconds * character_.speed();
    if (played > longest_step && played <= max_seconds) seconds *= longest_step / played;
    bool counted = false;
    const auto count_ends = [&] {
      if (!std::exchange(counted, true)) open_requests_ -= root_request_ends(character_.events());
    };
    boost::signals2::scoped_connection slot;
    if (choose_.one_in(4)) {
      Signals& signals = character_.signals();
      slot = (choose_.one_in(2) ? signals.entered : signals.request_ended)
                 .connect([&](const Event& /*event*/) {
                   count_ends();
                   if (choose_.any_left()) call();
                 });
    }
    const auto stop = [](const Event& event) { return event.kind == Event::Kind::point; };
    const auto update = [&] {
      return choose_.one_in(4) ? character_.update(seconds, stop) : character_.update(seconds);
    };
    if (attempt(update)) count_ends();
  }

  void call() {
    const std::size_t roll = choose_.below(16);
    if (roll < 4) return request();
    if (roll < 7) return set();
    if (roll < 9) return jump();
    if (roll < 12) return alter_motions();
    if (roll < 13) return look();
    if (roll < 15) return keep();
    go_back();
  }

  void request() {
    const StateId target = state();
    const std::optional<double> within = choose_.maybe_number();
    const StateId pending = character_.target();
    const std::uint64_t before = character_.hash();
    const Plan foreseen = character_.plan(target, within);
    require(character_.hash() == before, "a plan changes nothing");
    const Plan plan = character_.request(target, within);
    require(plan.status == foreseen.status && plan.eta == foreseen.eta && plan.eta >= 0,
            "a request is answered as its plan was");
    static_cast<void>(explain(graph(), plan));
    if (plan.status != Status::planned && plan.status != Status::blocked) {
      require(character_.hash() == before, "a request that is not accepted changes nothing");
    } else if (graph().state(target).graph == GraphId::root && target != pending) {
      ++open_requests_;
    }
  }

  void set() {
    const VariableId id = variable();
    if (choose_.one_in(3)) attempt([&] { return character_.trigger(id); });
    if (choose_.one_in(16)) attempt([&] { return character_.set_speed(choose_.number()); });
    attempt([&] { return character_.set(id, value(id)); });
    accepted(character_.get(id));
  }

  void jump() {
    const StateId to = state();
    const GraphId in = machine();
    attempt([&, roll = choose_.below(5)] {
      if (roll == 0) return character_.cancel(in);
      if (roll == 1) return character_.teleport(to, choose_.maybe_number());
      if (roll == 2) return character_.play(to);
      return roll == 3 ? character_.play(clip(), in) : character_.play(choose_.text());
    });
  }

  void alter_motions() {
    const std::size_t roll = choose_.below(7);
    if (roll > 3) {
      const Motion added{clip(),
                         std::string{choose_.text()},
                         choose_.one_in(2),
                         choose_.number(),
                         choose_.number(),
                         choose_.number(),
                         choose_.one_in(8),
                         choose_.one_in(2) ? style() : LayerStyle{}};
      attempt([&] { return character_.add_motion(added); });
      return;
    }
    attempt([&, id = motion()] {
      if (roll == 0) return character_.change_motion(id, clip());
      if (roll == 1) return character_.remove_motion(id);
      if (roll == 2) return character_.style_motion(id, style());
      return character_.accelerate_motion(
          id, {choose_.number(), choose_.number(), choose_.maybe_number().value_or(-1)});
    });
  }

  void look() {
    const GraphId in = machine();
    const StateId at = state();
    for (const Hop& hop : character_.exits(in)) static_cast<void>(explain(graph(), hop));
    static_cast<void>(std::tuple{character_.current(in), character_.phase(in),
                                 character_.status(in), character_.target(in),
                                 character_.activations(in), character_.is_in(at),
                                 character_.has_settled_in(at), character_.motion(motion())});
    if (choose_.one_in(4)) character_.record(&recording_);
  }

  void keep() {
    // In this order, since storing works a forged blend's weights out again.
    stored_ = character_.serialize();
    character_.save(snapshot_);
    Character copy{graph()};
    require(accepted(copy.restore(snapshot_)) && copy.hash() == character_.hash(),
            "a restored character is the one that was saved");
    copy.reset();
    require(accepted(copy.deserialize(stored_)) && copy.hash() == character_.hash(),
            "a character that is read is the one that was stored");
  }

  void go_back() {
    const std::size_t roll = choose_.below(5);
    if (roll == 0) return character_.reset();
    attempt([&] {
      if (roll == 1) return character_.restore(snapshot_);
      if (roll == 2) return character_.deserialize(stored_);
      return character_.reload(actors_[choose_.below(actors_.size())].graph);
    });
    if (roll <= 2) open_requests_ = requests_in_sight();
  }

  Character& character_;
  std::span<const Actor> actors_;
  Choices choose_;
  Snapshot snapshot_;
  std::string stored_;
  std::string recording_;
  std::ptrdiff_t open_requests_ = 0;  ///< Those of the root whose ends have not been delivered.
};

}  // namespace

std::string random_calls(unsigned seed, std::size_t count) {
  std::mt19937 random{seed};
  std::string calls(6 * count, '\0');
  std::ranges::generate(calls, [&] { return static_cast<char>(random()); });
  return calls;
}

void play_calls(Character& character, std::span<const Actor> actors, std::string_view calls) {
  Game{character, actors, calls}.play();
}

}  // namespace segue::fuzz
