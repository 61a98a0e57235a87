#include <cmath>

#include <segue/controllers/built_in.hpp>
#include <segue/graph/portable_math.hpp>

#include "blend_space.hpp"

namespace segue {
namespace {

constexpr std::size_t max_points = 1024;
constexpr double farthest = 1e12;

struct Point {
  Child play;
  Expression weight;
  std::optional<std::variant<double, std::array<double, 2>>> at;
  double speed = 1;
  std::optional<double> loop_start;
  std::optional<double> loop_end;
  bool sync = true;
  bool may_sleep = false;  ///< While it has no weight.

  static void describe(Fields<Point>& f) {
    f.required("play", &Point::play, "What it plays");
    f.optional("weight", &Point::weight, "Its weight, in a blend without param");
    f.optional("at", &Point::at, "Its place, in a blend with param").within(-farthest, farthest);
    f.optional("speed", &Point::speed, "Its own rate")
        .within(0, max_rate, "animator-speed-invalid");
    f.optional("loopStart", &Point::loop_start, "The phase that it goes back to")
        .within(0, 1, "animator-loop-range-invalid");
    f.optional("loopEnd", &Point::loop_end, "The phase at which it wraps")
        .within(0, 1, "animator-loop-range-invalid");
    f.optional("sync", &Point::sync, "False: it keeps its own clock");
  }

  [[nodiscard]] bool keeps_step() const { return sync && speed > 0; }
  [[nodiscard]] bool has_range() const { return loop_start || loop_end; }
  [[nodiscard]] Loop range() const { return {loop_start.value_or(0), loop_end.value_or(1)}; }

  /// Its clock, given the blend's, and the phase that the points share if they have one.
  [[nodiscard]] Clock clock(const Clock& outer, const std::optional<Ramp>& shared) const {
    Clock own{outer.started, outer.seconds.scaled(speed), outer.start_phase, outer.loop};
    if (outer.loop && has_range()) own.loop = range();
    if (shared && keeps_step()) {
      own.shared_phase = shared->scaled(outer.loop ? own.loop.length() / outer.loop.length() : 1);
    }
    return own;
  }
};

/// Its cells hold the points' weights. With damping they go on with an instant, then for each input
/// its value at that instant and the value that it is heading for.
struct Blend {
  static constexpr bool draws = false;

  /// The shared phase, counted from its last change of length.
  struct State {
    double seconds = 0;
    double phase = 0;
    double length = 0;
  };

  std::vector<Point> points;
  std::variant<std::vector<Input>, Input> param;
  double damping = 0;
  std::vector<Input> axes;
  BlendSpace space;

  static void describe(Fields<Blend>& f) {
    f.optional("param", &Blend::param, "One variable or two: the place in the blend space");
    f.required("points", &Blend::points, "What it mixes");
    f.optional("damping", &Blend::damping, "Seconds in which its inputs go half way to a new value")
        .within(0, max_seconds);
  }

  void prepare(Setup& setup) {
    const Input* one = std::get_if<Input>(&param);
    axes = one != nullptr ? std::vector{*one} : std::get<std::vector<Input>>(param);
    if (axes.size() > 2) {
      return setup.error("param", "out-of-range", "\"param\" takes one variable or two");
    }
    for (const Input axis : axes) {
      if (setup.type(axis.id) != ValueType::number) {
        setup.error("param", "wrong-type", "\"param\" takes number variables");
      }
    }
    if (points.empty()) return setup.error("points", "out-of-range", "\"points\" is empty");
    if (points.size() > max_points) {
      return setup.error("points", "limit", "a blend has at most 1024 points");
    }

    std::vector<glm::dvec2> places;
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i].may_sleep = setup.is_stateless(points[i].play);
      prepare_point(setup, i, places);
    }
    if (places.size() == points.size()) space = BlendSpace{std::move(places)};
    setup.reserve_cells(points.size() + (damping > 0 ? 1 + 2 * input_count() : 0));
  }

  void prepare_point(Setup& setup, std::size_t i, std::vector<glm::dvec2>& places) const {
    const Point& point = points[i];
    const std::string path = "points/" + std::to_string(i) + '/';
    if (point.has_range() && (!setup.state_loops() || !point.range())) {
      setup.error(path + (point.loop_start ? "loopStart" : "loopEnd"),
                  "animator-loop-range-invalid",
                  setup.state_loops() ? "\"loopStart\" must be less than \"loopEnd\""
                                      : "a loop range needs a looping state");
    }
    if (point.has_range()) setup.loops(point.play, point.range());
    if (axes.empty()) {
      if (!point.weight || point.at) {
        setup.error(path + "at", "invalid-point",
                    "without \"param\", a point has a \"weight\" and no \"at\"");
      }
      return;
    }
    if (point.weight || !point.at || point.at->index() + 1 != axes.size()) {
      return setup.error(path + "at", "invalid-point",
                         "with \"param\", a point has no \"weight\", and its \"at\" has a number "
                         "for each variable");
    }
    const auto* two = std::get_if<std::array<double, 2>>(&*point.at);
    const glm::dvec2 place = two != nullptr ? glm::dvec2{(*two)[0], (*two)[1]}
                                            : glm::dvec2{std::get<double>(*point.at), 0};
    if (std::ranges::count(places, place) > 0) {
      return setup.error(path + "at", "invalid-point", "another point has the same place");
    }
    places.push_back(place);
  }

  [[nodiscard]] bool accepts(std::span<const double> cells, const State& state) const {
    const auto weights = cells.first(axes.empty() ? cells.size() : points.size());
    return std::ranges::all_of(cells, [](double cell) { return std::abs(cell) <= 2 * farthest; }) &&
           std::ranges::min(weights) >= 0 && std::isfinite(state.seconds + state.phase) &&
           state.length >= 0;
  }

  [[nodiscard]] std::size_t input_count() const {
    return axes.empty() ? points.size() : axes.size();
  }

  /// Moves `inputs` back to where damping has got to on the way to them.
  void damp(Query& query, std::span<double> inputs) const {
    const std::span<double> cells = query.cells().subspan(points.size());
    const double now = to_seconds(query.now() - query.clock().started);
    const double left = portable::exp2(std::min(0.0, cells[0] - now) / damping);
    const std::span<double> starts = cells.subspan(1, inputs.size());
    const std::span<double> goals = cells.subspan(1 + inputs.size());
    const bool turns = !std::ranges::equal(inputs, goals);
    if (turns) cells[0] = now;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const double value = now == 0 ? inputs[i] : goals[i] + (starts[i] - goals[i]) * left;
      if (turns) std::tie(starts[i], goals[i]) = std::pair{value, inputs[i]};
      if (std::abs(value - inputs[i]) <= 1e-5 * std::max(1.0, std::abs(inputs[i]))) continue;
      inputs[i] = value;
      query.ask_again();
    }
  }

  void weigh_by_place(Query& query, std::span<double> weights) const {
    std::array<double, 2> place{};
    for (std::size_t i = 0; i < axes.size(); ++i) {
      place[i] = std::clamp(query.value(axes[i]), -farthest, farthest);
    }
    if (damping > 0) damp(query, std::span{place}.first(axes.size()));
    space.weigh({place[0], place[1]}, weights);
  }

  void weigh_by_expressions(Query& query, std::span<double> weights) const {
    std::array<double, max_points> room;
    const std::span<double> wanted = std::span{room}.first(points.size());
    double total = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double weight = query.value(points[i].weight);
      total += wanted[i] = weight > 0 && std::isfinite(weight) ? std::min(weight, 1e300) : 0;
    }
    if (total > 0) {
      for (double& weight : wanted) weight /= total;
    } else {
      std::ranges::copy(damping > 0 ? query.cells().last(points.size()) : weights, wanted.begin());
      if (query.entering()) wanted[0] = 1;
    }
    if (damping > 0) damp(query, wanted);
    std::ranges::copy(wanted, weights.begin());
  }

  Timing timing(Query& query, State& state) const {
    const std::span<double> weights = query.cells().first(points.size());
    if (axes.empty()) {
      weigh_by_expressions(query, weights);
    } else {
      weigh_by_place(query, weights);
    }

    // The weighted mean length of the points that keep step, or if none of those counts, of all.
    const Clock& clock = query.clock();
    std::array<double, 2> sums{};
    std::array<double, 2> shares{};
    bool exact = true;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point& point = points[i];
      if (weights[i] == 0 && point.may_sleep) continue;
      const Clock own = point.clock(clock, {});
      const Timing timing = query.timing(point.play, own);
      if (timing.length == 0 || point.speed == 0 || weights[i] == 0) continue;
      const double range = clock.loop ? own.loop.length() / clock.loop.length() : 1;
      sums[point.sync ? 0 : 1] += weights[i] * timing.length * range / point.speed;
      shares[point.sync ? 0 : 1] += weights[i];
      exact &= timing.exact;
    }
    const std::size_t group = shares[0] > 0 ? 0 : 1;
    const double length = shares[group] > 0 ? sums[group] / shares[group] : 0;

    if (length != state.length) {
      const double seconds = clock.seconds.at(query.now());
      const double passed =
          state.length >= shortest_length ? (seconds - state.seconds) / state.length : 0;
      state = {seconds, state.phase + passed, length};
    }
    return {length, true, exact, Playhead{shared_phase(clock, state), clock.loop}};
  }

  [[nodiscard]] static Ramp shared_phase(const Clock& clock, const State& state) {
    if (clock.shared_phase) return *clock.shared_phase;
    const double rate = state.length >= shortest_length ? 1 / state.length : 0;
    return clock.seconds.scaled(1, -state.seconds).scaled(rate, state.phase + clock.start_phase);
  }

  void mix(Mixer& mixer, const State& state) const {
    const std::span<double> weights = mixer.cells().first(points.size());
    const auto heaviest =
        static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
    const Ramp shared = shared_phase(mixer.clock(), state);
    const Clock& clock = mixer.clock();
    const bool is_running = mixer.now() > clock.started;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const bool may_sleep = points[i].may_sleep && is_running;
      if (weights[i] == 0 && may_sleep) continue;
      mixer.mix(points[i].play, points[i].clock(clock, shared),
                {.weight = weights[i], .fires_events = i == heaviest, .resumes = may_sleep});
    }
  }
};

}  // namespace

void add_blend_controller(Registry& registry) {
  registry.add<Blend>("blend",
                      "Mixes points in step, by expressions or by their places in a space");
}

}  // namespace segue
