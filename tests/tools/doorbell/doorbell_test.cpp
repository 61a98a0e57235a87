// A game's own controller, object and command in its scenarios.

#include <segue/scenario/gtest.hpp>
#include <segue/scenario/stage.hpp>

using namespace segue::scenario;

struct House {
  int rings = 0;
};

struct Bell {
  static void describe(segue::Fields<Bell>& /*fields*/) {}
  void enter(segue::Context& context) const { ++static_cast<House*>(context.game())->rings; }
};

Action expect_rings(Words& words) {
  return [count = words.number("a count")](Stage& stage) {
    stage.expect_near(count, stage.game<House>().rings);
  };
}

Harness house_harness() {
  Harness harness;
  harness.registry.add<Bell>("bell");
  harness.make_game = [] { return std::make_shared<House>(); };
  harness.commands.push_back({"expect rings", expect_rings});
  return harness;
}

SEGUE_SCENARIOS(Doorbell, DOORBELL_FOLDER, house_harness);
