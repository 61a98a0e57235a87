#include <segue/controllers/built_in.hpp>

namespace segue {
namespace {

struct PlayClip {
  static constexpr bool draws = false;

  ClipId clip{};
  Expression phase;
  double length = 0;

  static void describe(Fields<PlayClip>& f) {
    f.required("clip", &PlayClip::clip, "The clip to play");
    f.optional("phase", &PlayClip::phase, "From 0 to 1: places the clip, instead of the clock");
  }

  void prepare(Setup& setup) {
    if (phase) return;
    length = to_seconds(setup.clip(clip).length);
    setup.runs(clip, true);
  }

  Timing timing(Query& /*query*/) const { return {.length = length, .of_clips = true}; }

  void mix(Mixer& mixer) const {
    if (!phase) return mixer.play(clip, mixer.clock().playhead(length));
    const double place = mixer.value(phase);
    mixer.play(clip, {{mixer.clock().started, place > 0 ? std::min(place, 1.0) : 0, 0}},
               {.fires_events = false});
  }
};

}  // namespace

void add_clip_controller(Registry& registry) { registry.add<PlayClip>("clip", "Plays one clip"); }

}  // namespace segue
