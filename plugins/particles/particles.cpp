#include <segue/plugins/particles.hpp>

#include <cmath>

namespace segue {
namespace {

constexpr double most_particles = 1e9;  ///< In a burst, or in a second.
constexpr double no_burst = std::numeric_limits<double>::infinity();

/// A particle starts when this little of it is still owed. Authored numbers add up to whole ones,
/// where rounding, which differs with the frame rate, would otherwise decide.
constexpr double head_start = 0.00137;

struct Burst {
  double at = 0;
  double count = 0;
  double every = 0;
  bool scaled = true;

  static void describe(Fields<Burst>& f) {
    f.optional("at", &Burst::at, "Seconds from entry, at the state's rate").within(0, max_seconds);
    f.required("count", &Burst::count, "Particles at full weight").within(0, most_particles);
    f.optional("every", &Burst::every, "Seconds after which it comes again")
        .within(shortest_length, max_seconds);
    f.optional("scaled", &Burst::scaled, "False: it comes whole, whatever the weight");
  }

  [[nodiscard]] double due(double times_fired) const {
    return times_fired == 0 || every > 0 ? at + times_fired * every : no_burst;
  }
};

/// Its cells count how often each burst has fired.
struct Particles {
  static constexpr bool draws = false;

  struct State {
    double owed = head_start;  ///< The part of a particle that has yet to be emitted.
    double weight = 0;         ///< From the latest `update`, which comes just before each `wake`.
    double next_burst = 0;
  };

  std::string name;
  Expression rate;
  std::vector<Burst> bursts;

  static void describe(Fields<Particles>& f) {
    f.required("name", &Particles::name, "The event whose value is the count of new particles");
    f.optional("rate", &Particles::rate, "Particles a second at full weight");
    f.optional("bursts", &Particles::bursts, "Particles that start together");
  }

  void prepare(Setup& setup) const {
    if (!rate && bursts.empty()) setup.error("", "missing-key", R"(give a "rate" or "bursts")");
    setup.reserve_cells(bursts.size());
  }

  [[nodiscard]] bool accepts(std::span<const double> fired, const State& state) const {
    return state.owed >= 0 && state.owed < 1 && state.weight >= 0 && std::isfinite(state.weight) &&
           std::ranges::all_of(fired, [](double times) { return times >= 0; });
  }

  void enter(Context& context, State& state) const { await_burst(context, state); }

  void update(Context& context, State& state, double seconds, float weight) const {
    state.weight = weight;
    const double each_second = rate ? context.value(rate) : 0;
    if (each_second > 0) {
      emit(context, state, std::min(each_second, most_particles) * seconds * weight);
    }
  }

  void wake(Context& context, State& state) const {
    const std::span<double> fired = context.cells();
    double count = 0;
    for (std::size_t i = 0; i < bursts.size(); ++i) {
      if (bursts[i].due(fired[i]) > state.next_burst + Ramp::slack(state.next_burst)) continue;
      ++fired[i];
      count += bursts[i].count * (bursts[i].scaled ? state.weight : 1);
    }
    emit(context, state, count);
    await_burst(context, state);
  }

 private:
  void await_burst(Context& context, State& state) const {
    state.next_burst = no_burst;
    for (std::size_t i = 0; i < bursts.size(); ++i) {
      state.next_burst = std::min(state.next_burst, bursts[i].due(context.cells()[i]));
    }
    if (state.next_burst != no_burst) context.wake_at(state.next_burst);
  }

  void emit(Context& context, State& state, double count) const {
    double whole = 0;
    state.owed = std::modf(state.owed + count, &whole);
    if (whole > 0) context.emit(name, whole);
  }
};

}  // namespace

void add_particles_controller(Registry& registry) {
  registry.add<Particles>("particles", "Tells the game how many particles to start");
}

}  // namespace segue
