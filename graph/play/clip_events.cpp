#include "play/clip_events.hpp"

#include <algorithm>

namespace segue {
namespace {

/// The first of `marks` that the playhead has not reached in the given lap by `time`.
auto first_ahead(const std::vector<Mark>& marks, const Playhead& playhead, double lap, Time time) {
  return std::ranges::partition_point(marks, [&](const Mark& mark) {
    return playhead.position.reached(playhead.mark(mark.phase, lap), time);
  });
}

}  // namespace

void ClipEvents::emit(Event::Kind kind, const OpenSpan& source, Time now, bool leaving) {
  const Clip& clip = definition_.clip(source.clip);
  out_.push_back({.kind = kind,
                  .leaving = leaving,
                  .graph = source.graph,
                  .time = now,
                  .state = source.state,
                  .motion = source.motion,
                  .name = clip.events[source.event].name,
                  .text = clip.name});
}

void ClipEvents::take_over(std::span<Cue> cues, Time now, bool silent) {
  close(now, [&](const OpenSpan& span) {
    const auto cue = std::ranges::find(cues, span.key, &Cue::key);
    return cue == cues.end() || !cue->fires || cue->leaving;
  });
  for (Cue& cue : cues) {
    if (!cue.fires) continue;
    // A synced state that starts on an event takes over from the play that has just fired it.
    const bool is_new = !silent && !cue.resumes && !std::ranges::binary_search(keys_, cue.key);
    if (is_new && !(cue.origin.synced && cue.playhead.position.passed(0, now))) {
      fire_crossed(cues, cue, now, true);
    }
    cue.next = next_crossing(cue, now);
  }
  keys_.clear();
  for (const Cue& cue : cues) keys_.push_back(cue.key);
  std::ranges::sort(keys_);
}

Time ClipEvents::fire(std::span<Cue> cues, Time now) {
  Time next = never;
  for (Cue& cue : cues) {
    if (cue.next == now) {
      fire_crossed(cues, cue, now, false);
      cue.next = next_crossing(cue, now);
    }
    next = std::min(next, cue.next);
  }
  return next;
}

Time ClipEvents::next_crossing(const Cue& cue, Time now) const {
  const std::vector<Mark>& marks = definition_.logic(cue.clip).marks;
  const Playhead& playhead = cue.playhead;
  const double lap = playhead.lap(now);
  const auto mark = first_ahead(marks, playhead, lap, now);
  const bool in_lap = mark != marks.end() && playhead.shows(mark->phase, lap);
  if (!in_lap && !playhead.loop) return never;
  const double position = in_lap ? playhead.mark(mark->phase, lap) : playhead.lap_end(now);
  return playhead.position.reaches(position, now + Time{1});
}

void ClipEvents::fire_crossed(std::span<const Cue> cues, const Cue& cue, Time now, bool starting) {
  const std::vector<Mark>& marks = definition_.logic(cue.clip).marks;
  const Playhead& playhead = cue.playhead;
  const Ramp& position = playhead.position;
  const Time before = now - Time{1};
  const auto fire_lap = [&](double lap, bool from_its_start) {
    // A lap's start is reached as the last one ends, whatever rounding makes of the two sums.
    const auto is_on_seam = [&](const Mark& mark) {
      return lap > 0 && mark.phase <= playhead.loop.start;
    };
    const auto is_old = [&](const Mark& mark) {
      const double at = playhead.mark(mark.phase, lap);
      if (starting) return position.passed(at, now);
      return !from_its_start && (is_on_seam(mark) || position.reached(at, before));
    };
    for (auto mark = std::ranges::partition_point(marks, is_old); mark != marks.end(); ++mark) {
      if (!is_on_seam(*mark) && !position.reached(playhead.mark(mark->phase, lap), now)) break;
      if (playhead.shows(mark->phase, lap)) fire_mark(cues, cue, *mark, now);
    }
  };

  const double lap = playhead.lap(now);
  const bool wraps = !starting && playhead.lap(before) < lap;
  if (wraps) {
    fire_lap(lap - 1, false);
    close(now, [&](const OpenSpan& span) {
      return span.key == cue.key &&
             !playhead.shows(definition_.clip(cue.clip).events[span.event].until, lap);
    });
  }
  fire_lap(lap, wraps);
}

void ClipEvents::fire_mark(std::span<const Cue> cues, const Cue& cue, const Mark& mark, Time now) {
  const ClipEvent& event = definition_.clip(cue.clip).events[mark.event];
  const OpenSpan source{cue.key,          cue.clip,         mark.event,
                        cue.origin.graph, cue.origin.state, cue.origin.motion};
  if (!event.is_span()) {
    if (!is_covered(cues, cue, event.name)) emit(Event::Kind::point, source, now, cue.leaving);
    return;
  }
  close(now, [&](const OpenSpan& span) { return span.key == cue.key && span.event == mark.event; });
  if (mark.ends_span || cue.leaving) return;
  open.push_back(source);
  emit(Event::Kind::span_start, source, now, false);
}

bool ClipEvents::is_covered(std::span<const Cue> cues, const Cue& cue,
                            std::string_view name) const {
  if (!cue.origin.fading || !cue.origin.loops) return false;
  return std::ranges::any_of(cues, [&](const Cue& other) {
    const Origin& successor = other.origin;
    return successor.graph == cue.origin.graph && successor.order > cue.origin.order &&
           (successor.synced || successor.loops) && other.fires &&
           definition_.has_event(other.clip, name);
  });
}

}  // namespace segue
