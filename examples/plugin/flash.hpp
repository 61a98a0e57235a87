#pragma once

#include <segue/graph/controller.hpp>

namespace lamp {

/// Knows its length beforehand, so routes through it have exact ETAs.
struct Flash {
  struct State {
    int done = 0;
  };

  double times = 1;
  double period = 0.5;

  static void describe(segue::Fields<Flash>& f) {
    f.required("times", &Flash::times, "How often it flashes").within(1, 100);
    f.optional("period", &Flash::period, "Seconds for each flash").within(0.01, 60);
  }

  void prepare(segue::Setup& setup) const {
    if (times != std::floor(times)) setup.error("times", "wrong-type", "times must be whole");
  }

  segue::Timing timing(segue::Query& /*query*/, State& /*state*/) const {
    return {.length = times * period};
  }

  [[nodiscard]] bool accepts(std::span<const double> /*cells*/, const State& state) const {
    return state.done >= 0 && state.done <= times;
  }

  void enter(segue::Context& context, State& state) const { wake(context, state); }

  void wake(segue::Context& context, State& state) const {
    context.emit("flash", ++state.done);
    if (state.done < times) context.wake_at(state.done * period);
  }
};

}  // namespace lamp
