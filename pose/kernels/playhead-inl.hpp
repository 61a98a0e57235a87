// Where a time lies among a clip's frames.

#if defined(SEGUE_PLAYHEAD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_PLAYHEAD_INL
#undef SEGUE_PLAYHEAD_INL
#else
#define SEGUE_PLAYHEAD_INL
#endif

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/blend-inl.hpp"
#include "kernels/play_list.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// A time's place between `frame` and the next.
struct Cursor {
  std::size_t frame;
  float t;
};

HWY_INLINE Cursor place_evenly(const Timeline& timeline, float time) {
  const auto last = static_cast<int>(timeline.frames - 1);
  const float place = (time - timeline.start) * timeline.rate;
  if (HWY_UNLIKELY(place <= 0)) return {0, 0};
  if (HWY_UNLIKELY(place >= static_cast<float>(last))) return {timeline.frames - 2, 1};
  return {static_cast<std::uint32_t>(static_cast<int>(place)), place - std::trunc(place)};
}

HWY_INLINE Cursor search(const float* times, const Timeline& timeline, float time, float nudge) {
  const auto is_past = [=](float key) { return nudge < 0 ? time > key : time >= key; };
  const std::size_t frames = timeline.frames;
  if (!is_past(times[0])) return {0, 0};
  if (is_past(times[frames - 1])) return {frames - 2, 1};
  std::size_t frame = timeline.rate == 0 ? 0 : place_evenly(timeline, time).frame;
  if (timeline.rate == 0 || !is_past(times[frame]) || is_past(times[frame + 1])) {
    // No branch on the time, which the processor could not predict: bisection, and then a count.
    frame = 0;
    for (std::size_t count = frames - 1; count > 2 * vector_lanes; count -= count / 2) {
      frame += count / 2 & -static_cast<std::size_t>(is_past(times[frame + count / 2]));
    }
    const std::size_t first = frame + 1;
    for (const std::size_t next : {first, first + vector_lanes}) {
      const Vec keys = hn::LoadU(Floats{}, times + next);
      const Mask past = nudge < 0 ? all(time) > keys : all(time) >= keys;
      const Mask own =
          hn::FirstN(Floats{}, std::min(frames - std::min(next, frames), vector_lanes));
      frame += hn::CountTrue(Floats{}, hn::And(past, own));
    }
  }
  const float seconds = times[frame + 1] - times[frame];
  const bool is_step =
      seconds <= std::max(std::abs(time), 1e-30F) * std::numeric_limits<float>::epsilon();
  return {frame, (time - times[frame] + (is_step ? 0 : nudge)) / seconds};
}

/// Finds one moment on a clip's timelines, of which most clips have one.
class Playhead {
 public:
  HWY_INLINE void move_to(const RigData& rig, const Moment& moment) {
    clip = &rig.clips[moment.clip];
    rig_ = &rig;
    time_ = moment.time;
    nudge_ = moment.nudge;
    measures_velocity_ = moment.measures_velocity;
    locate(clip->timeline);
  }

  HWY_INLINE void turn_to(std::uint32_t timeline) {
    if (HWY_UNLIKELY(timeline != timeline_)) locate_apart(timeline);
  }

  Share share;  ///< Toward the frame after `frame`, for rotations that are `packed_unit` long.
  std::size_t frame;
  const CompiledClip* clip;

 private:
  HWY_NOINLINE void locate_apart(std::uint32_t index) { locate(index); }

  HWY_INLINE void locate(std::uint32_t index) {
    const Timeline& timeline = rig_->timelines[index];
    const Cursor cursor = timeline.rate == 0 || measures_velocity_
                              ? search(&rig_->times[timeline.first], timeline, time_, nudge_)
                              : place_evenly(timeline, time_);
    timeline_ = index;
    frame = cursor.frame;
    share.set(cursor.t, packed_unit);
  }

  const RigData* rig_;
  float time_;
  float nudge_;
  bool measures_velocity_;
  std::uint32_t timeline_;
};

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
