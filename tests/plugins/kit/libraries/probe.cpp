// A controller that emits an event for each call that it gets.

#include <segue/plugins/plugin.hpp>

namespace {

using segue::Context;

struct Probe {
  struct State {
    double seconds = 0;
    double weighted = 0;
    std::size_t wakes = 0;
  };

  std::string tag;
  double length = 0;
  std::optional<double> estimate;
  std::vector<double> wakes;
  bool finishes = false;

  static void describe(segue::Fields<Probe>& f) {
    f.required("tag", &Probe::tag, "The text of its events");
    f.optional("length", &Probe::length, "What it tells the planner");
    f.optional("estimate", &Probe::estimate, "Makes it end by itself");
    f.optional("wakes", &Probe::wakes, "When it wakes");
    f.optional("finishes", &Probe::finishes, "It finishes on its last wake");
  }

  segue::Timing timing(segue::Query& query, State& /*state*/) const {
    if (estimate) query.ends_by_itself(*estimate);
    return {.length = length};
  }

  void enter(Context& context, State& /*state*/) const {
    context.emit("enter", 0, tag);
    if (!wakes.empty()) context.wake_at(wakes.front());
  }

  void update(Context& /*context*/, State& state, double seconds, float weight) const {
    state.seconds += seconds;
    state.weighted += seconds * weight;
  }

  void wake(Context& context, State& state) const {
    context.emit("wake", context.seconds(), tag);
    if (++state.wakes < wakes.size()) return context.wake_at(wakes[state.wakes]);
    if (finishes) context.finish();
  }

  void leave(Context& context, State& state) const { context.emit("leave", state.seconds, tag); }
  void exit(Context& context, State& state) const { context.emit("exit", state.weighted, tag); }
};

}  // namespace

SEGUE_PLUGIN(registry) { registry.add<Probe>("probe", "Says \"what\" it hears"); }
