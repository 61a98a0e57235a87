#include "play/markers.hpp"

#include <algorithm>
#include <cmath>

namespace segue {
namespace {

/// From one shared event to the next, round the end of the clip if need be.
struct Stretch {
  const ClipEvent* from;
  const ClipEvent* to;
  double length;
};

template <class Visit>
void for_each_stretch(const Definition& definition, ClipId clip, ClipId other, Visit visit) {
  const ClipEvent* first = nullptr;
  const ClipEvent* last = nullptr;
  for (const ClipEvent& event : definition.clip(clip).events) {
    if (!definition.has_event(other, event.name)) continue;
    if (last != nullptr && event.at > last->at) visit(Stretch{last, &event, event.at - last->at});
    if (first == nullptr) first = &event;
    last = &event;
  }
  if (last != nullptr && first->at + 1 > last->at) {
    visit(Stretch{last, first, first->at + 1 - last->at});
  }
}

}  // namespace

std::optional<MarkerMatch> match_markers(const Definition& definition, ClipId clip,
                                         const Playhead& playhead, Time now, ClipId other,
                                         double near) {
  const double lap = playhead.lap(now);
  std::optional<Stretch> here;
  std::optional<Stretch> last;
  for_each_stretch(definition, clip, other, [&](const Stretch& stretch) {
    if (playhead.position.reached(playhead.mark(stretch.from->at, lap), now)) here = stretch;
    last = stretch;
  });
  if (!last) return std::nullopt;

  // Before the first shared event, it is still in the stretch that began in the lap before.
  const double begins = here ? here->from->at : last->from->at - 1;
  const Stretch stretch = here.value_or(*last);
  const double fraction = std::max(0.0, playhead.phase(now) - begins) / stretch.length;
  const Time until = playhead.position.reaches(playhead.mark(begins + stretch.length, lap), now);

  std::optional<MarkerMatch> best;
  double best_distance = 0;
  for_each_stretch(definition, other, clip, [&](const Stretch& candidate) {
    if (candidate.from->name != stretch.from->name) return;
    const double phase = std::fmod(candidate.from->at + fraction * candidate.length, 1.0);
    const double distance = std::abs(std::remainder(phase - near, 1.0)) +
                            (candidate.to->name == stretch.to->name ? 0 : 1);
    if (best && distance >= best_distance) return;
    best = {phase, candidate.length / stretch.length, until > now ? until : never};
    best_distance = distance;
  });
  return best;
}

}  // namespace segue
