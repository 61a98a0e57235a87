#include "play/motions.hpp"

#include <algorithm>

#include "play/mix_pass.hpp"

namespace segue {
namespace {

// A change of speed goes in steps on a grid of its own, so that it is the same at any frame rate.
constexpr Time speed_step{ticks_per_second / 120};

constexpr auto forget = [](const Fade& /*fade*/) {};

MotionClock::Take& newest_take(MotionClock& clock) {
  return clock.takes[Fader{clock.fades}.newest().slot()];
}

Playhead playhead_of(const Definition& definition, const Motion& motion,
                     const MotionClock::Take& take) {
  const Clock clock{take.seconds.since, take.seconds, 0, motion.loop ? Loop{0, 1} : Loop{}};
  return clock.playhead(to_seconds(definition.clip(take.clip).length));
}

Time plays_out(const Definition& definition, RunningMotion& running, Time now) {
  if (running.motion.loop || running.clock.removed < never) return never;
  const MotionClock::Take& take = newest_take(running.clock);
  if (definition.clip(take.clip).length < to_time(shortest_length)) return now;
  return playhead_of(definition, running.motion, take).position.reaches(1, now);
}

Time gone(const RunningMotion& running) {
  return running.clock.removed + to_time(std::max(running.motion.fade, running.motion.morph_fade));
}

/// Sets the speed for `now`, and returns the instant at which it changes next.
Time change_speed(MotionClock& clock, Time now) {
  MotionClock::Change& change = clock.change;
  if (change.duration == never) return never;
  Ramp& seconds = newest_take(clock).seconds;
  if (change.begins == never) {
    if (const Time at = seconds.reaches(change.from, now); at > now) return at;
    change.begins = now;
    change.first_speed = seconds.rate * ticks_per_second;
  }
  if (now >= change.begins + change.duration) {
    seconds.set_rate(change.last_speed / ticks_per_second, now);
    change = {};
    return never;
  }
  const Time from = (now - change.begins) / speed_step * speed_step;
  const Time to = std::min(from + speed_step, change.duration);
  const double middle = to_seconds(from + to) / 2 / to_seconds(change.duration);
  const double speed = change.first_speed + (change.last_speed - change.first_speed) * middle;
  seconds.set_rate(speed / ticks_per_second, now);
  return change.begins + to;
}

/// The level of a whole motion as it fades in and out over `seconds`.
LevelId level_of(Score& score, const MotionClock& clock, double seconds, Time now) {
  const Time fade = to_time(seconds);
  LevelId level = LevelId::one;
  if (now < clock.added + fade) {
    level = score.add_level({Rise::over(clock.added, fade), LevelId::zero, level});
    score.lasts_until = std::min(score.lasts_until, clock.added + fade);
  }
  if (clock.removed == never) return level;
  return score.add_level({Rise::over(clock.removed, fade), level, LevelId::zero});
}

}  // namespace

RunningMotion* Motions::find(MotionId id) {
  const auto found = std::ranges::find(list, id, [](const RunningMotion& m) { return m.clock.id; });
  return found == list.end() ? nullptr : &*found;
}

MotionId Motions::add(Motion motion, Time now) {
  const MotionId id{serial + 1};
  RunningMotion& running =
      list.emplace_back(RunningMotion{std::move(motion), {.added = now, .id = id}});
  restart(running, running.motion.clip, now);
  return id;
}

void Motions::restart(RunningMotion& running, ClipId clip, Time now) {
  MotionClock& clock = running.clock;
  running.motion.clip = clip;
  clock.change = {};
  clock.serial = ++serial;
  const Fade& fade = Fader{clock.fades}.push({now, to_time(running.motion.fade)}, now, forget);
  clock.takes[fade.slot()] = {{now, 0, 1.0 / ticks_per_second}, clip, serial};
  std::ranges::sort(list, {}, [](const RunningMotion& m) {
    return std::pair{m.motion.priority, m.clock.serial};
  });
}

void Motions::accelerate(RunningMotion& running, const Definition& definition,
                         const Acceleration& acceleration, Time now) {
  const MotionClock::Take& take = newest_take(running.clock);
  const double length = to_seconds(definition.clip(take.clip).length);
  double from = acceleration.from;
  if (from >= 0 && running.motion.loop) {
    const double lap = playhead_of(definition, running.motion, take).lap(now);
    from = std::min(from, length) + lap * length;
    if (take.seconds.passed(from, now)) from += length;
  }
  running.clock.change = {from, 1, acceleration.speed, never, to_time(acceleration.seconds)};
}

void Motions::refresh(const Definition& definition, Time now, std::pmr::vector<Event>& events) {
  for (RunningMotion& running : list) {
    Fader{running.clock.fades}.drop_faded(now, forget);
    if (plays_out(definition, running, now) > now) continue;
    running.clock.removed = now;
    events.push_back({.kind = Event::Kind::motion_ended, .time = now, .motion = running.clock.id});
  }
  std::erase_if(list, [&](const RunningMotion& running) { return gone(running) <= now; });
}

void Motions::add_to(Score& score, const Definition& definition, Time now) {
  for (RunningMotion& running : list) {
    const Motion& motion = running.motion;
    MotionClock& clock = running.clock;
    const Time speed_changes = change_speed(clock, now);
    score.lasts_until = std::min(
        {score.lasts_until, speed_changes, plays_out(definition, running, now), gone(running)});

    const Fader fader{clock.fades};
    std::array<LevelId, fading_lanes> levels{};
    score.share_out(fader, LevelId::one, levels);
    for (std::size_t i = 0; i < fader.size(); ++i) {
      const MotionClock::Take& take = clock.takes[fader[i].slot()];
      const Strand strand{.level = levels[i],
                          .leaving = i + 1 < fader.size() || clock.removed < never};
      const auto pinned = definition.pinned_for_motions.find(take.clip);
      const bool travels = motion.root_motion && pinned != definition.pinned_for_motions.end();
      add_play(score, definition, take.clip, playhead_of(definition, motion, take),
               strand.keyed(UINT64_MAX - take.serial), {.motion = clock.id},
               travels ? pinned->second : no_index);
    }
    score.add_part({.is_motion = true,
                    .level = level_of(score, clock, motion.fade, now),
                    .morph_level = level_of(score, clock, motion.morph_fade, now),
                    .style = &motion.style});
  }
}

}  // namespace segue
