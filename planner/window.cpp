#include <segue/planner/window.hpp>

namespace segue {
namespace {

Time next_end(const Progress& progress, Time blend, Time from) {
  const Playhead& playhead = progress.playhead;
  const double lap = playhead.lap(from);
  const bool wraps_now =
      lap > 0 && !playhead.position.passed(playhead.mark(playhead.loop.end, lap - 1), from);
  if (wraps_now) return from;
  const Time end = playhead.position.reaches(playhead.lap_end(from), from);
  if (end == never || progress.kind != Progress::Kind::clip) return end;
  return std::max(from, end - blend);
}

Time next_in_range(const Progress& progress, double low, double high, Time from) {
  if (progress.kind != Progress::Kind::ending) {
    return next_within(progress.playhead, low, high, from);
  }
  if (low <= 0 && from < progress.ends) return from;
  return high >= 1 ? std::max(from, progress.ends) : never;
}

}  // namespace

Time next_within(const Playhead& playhead, double low, double high, Time from) {
  const Ramp& position = playhead.position;
  const Loop& loop = playhead.loop;
  if (!loop) return high < 1 && position.passed(high, from) ? never : position.reaches(low, from);

  // As it wraps, a loop is still at the end of the lap before.
  const double present = playhead.lap(from);
  for (const double lap : {present - 1, present, present + 1}) {
    const double first = lap == 0 ? low : std::max(low, loop.start);
    const double last = std::min(high, loop.end);
    if (lap < 0 || first > last || position.passed(playhead.mark(last, lap), from)) continue;
    return position.reaches(playhead.mark(first, lap), from);
  }
  return never;
}

Time next_opening(const Window& window, const Progress& progress, Time blend, Time from) {
  if (window.kind == Window::Kind::any || progress.kind == Progress::Kind::none) return from;
  if (window.kind == Window::Kind::end) {
    if (progress.kind == Progress::Kind::ending) return std::max(from, progress.ends);
    return next_end(progress, blend, from);
  }
  if (window.opens <= window.closes) {
    return next_in_range(progress, window.opens, window.closes, from);
  }
  return std::min(next_in_range(progress, window.opens, 1, from),
                  next_in_range(progress, 0, window.closes, from));
}

}  // namespace segue
