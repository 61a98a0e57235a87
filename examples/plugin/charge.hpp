#pragma once

#include <segue/graph/controller.hpp>

namespace lamp {

/// Finishes by itself, when the game has supplied enough power.
struct Charge {
  struct State {
    double stored = 0;
  };

  segue::Expression power;
  double energy = 1;

  static void describe(segue::Fields<Charge>& f) {
    f.required("power", &Charge::power, "What it stores each second");
    f.optional("energy", &Charge::energy, "What it needs").within(0, 1e6);
  }

  segue::Timing timing(segue::Query& query, State& state) const {
    const double left = (energy - state.stored) / std::max(query.value(power), 0.01);
    query.ends_by_itself(query.clock().seconds.at(query.now()) + left);
    return {};
  }

  void update(segue::Context& context, State& state, double seconds, float /*weight*/) const {
    state.stored += context.value(power) * seconds;
    if (state.stored >= energy) context.finish();
  }
};

}  // namespace lamp
