// A controller that makes the visitor blink: { "type": "blink", "pause": [2, 5] }

#include <segue/plugins/plugin.hpp>

struct Blink {
  segue::Range pause{2, 5};

  static void describe(segue::Fields<Blink>& f) {
    f.optional("pause", &Blink::pause, "Seconds between blinks").within(0.1, 60);
  }

  void enter(segue::Context& context) const {
    context.wake_at(context.seconds() + std::lerp(pause.min, pause.max, context.draw()));
  }

  void wake(segue::Context& context) const {
    context.emit("blink");
    enter(context);
  }
};

SEGUE_PLUGIN(registry) { registry.add<Blink>("blink", "Emits blink at uneven intervals"); }
