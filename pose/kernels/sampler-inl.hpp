// A clip's values at one time.

#if defined(SEGUE_SAMPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_SAMPLER_INL
#undef SEGUE_SAMPLER_INL
#else
#define SEGUE_SAMPLER_INL
#endif

#include <algorithm>
#include <cmath>

#include "kernels/values-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// A time's place between `frame` and the next.
struct Cursor {
  std::size_t frame;
  float t;
};

/// Finds `time` in a timeline, and moves on by `nudge` seconds along the line that the clip follows
/// on that side of it. So a nudge measures velocity, and never crosses a key or a step.
HWY_NOINLINE inline Cursor search(const float* times, std::size_t frames, float time, float nudge) {
  const float* next = nudge < 0 ? std::lower_bound(times, times + frames, time)
                                : std::upper_bound(times, times + frames, time);
  if (next == times) return {0, 0};
  if (next == times + frames) return {frames - 2, 1};
  const auto frame = static_cast<std::size_t>(next - times - 1);
  const float seconds = next[0] - next[-1];
  const bool is_step = std::nextafter(next[-1], next[0]) == next[0];
  return {frame, (time - next[-1] + (is_step ? 0 : nudge)) / seconds};
}

HWY_INLINE Cursor locate(const RigData& rig, const Timeline& timeline, float time, float nudge) {
  const float* times = &rig.times[timeline.first];
  const float guess = (time - timeline.start) * timeline.rate;
  if (guess >= 0 && guess < 1e9F && nudge == 0) {
    const std::size_t frame = std::min(static_cast<std::uint32_t>(guess), timeline.frames - 2);
    if (time >= times[frame] && time < times[frame + 1]) {
      return {frame, (time - times[frame]) / (times[frame + 1] - times[frame])};
    }
  }
  return search(times, timeline.frames, time, nudge);
}

/// The weight sin(t·a) / sin(a) of one end of an arc, as a series in x = 1 - cos(a). Frames lie
/// close enough for three terms.
class ArcWeight {
 public:
  ArcWeight() = default;
  HWY_INLINE explicit ArcWeight(float share)
      : t{share}, linear_{t * (1 - t * t) * (1.0F / 3)}, square_{linear_ * (0.4F - 0.1F * t * t)} {}

  [[nodiscard]] HWY_INLINE Vec at(Vec x) const {
    return hn::MulAdd(hn::MulAdd(all(square_), x, all(linear_)), x, all(t));
  }

  float t = 0;

 private:
  float linear_ = 0;
  float square_ = 0;
};

/// Samples one channel of one clip, a vector at a time.
template <std::size_t N>
class Sampler {
 public:
  HWY_INLINE Sampler(const RigData& rig, Channel channel, std::uint32_t clip, float time,
                     float nudge = 0)
      : rig_{rig},
        blocks_{rig.blocks.data() + rig.clips[clip].first_block[channel]},
        rows_{rig.rows.data()},
        time_{time},
        nudge_{nudge} {}

  [[nodiscard]] HWY_INLINE const TrackBlock& block(Place at) const { return blocks_[at.block]; }

  HWY_INLINE Values<N> operator()(Place at) {
    const TrackBlock& tracks = block(at);
    const Values<N> constants = load<N>(rows_ + tracks.constants, {0, at.lane});
    const unsigned moving = bits_at(tracks.moving, at.lane);
    if (moving == 0) return constants;
    if (tracks.timeline != timeline_) seek(tracks.timeline);

    const std::uint8_t skipped = at.lane == 0 ? 0 : tracks.moving_before[at.lane];
    Values<N> values = interpolate(tracks, skipped);
    const auto spread = hn::IndicesFromVec(
        Floats{}, widen(&tracks.moving_before[at.lane]) - hn::Set(Ints{}, skipped));
    for (std::size_t i = 0; i < N; ++i) values[i] = hn::TableLookupLanes(values[i], spread);
    return choose(mask_of(moving), values, constants);
  }

 private:
  HWY_INLINE void seek(std::uint32_t timeline) {
    const Cursor cursor = locate(rig_, rig_.timelines[timeline], time_, nudge_);
    timeline_ = timeline;
    frame_ = cursor.frame;
    from_ = ArcWeight{1 - cursor.t};
    to_ = ArcWeight{cursor.t};
  }

  HWY_INLINE static Values<N> load_frame(const float* keys, std::size_t run) {
    Values<N> values;
    for (std::size_t i = 0; i < N; ++i) values[i] = hn::LoadU(Floats{}, keys + i * run);
    return values;
  }

  HWY_INLINE static Rotations load_frame(const std::int32_t* keys, std::size_t run) {
    const auto xy = hn::LoadU(Ints{}, keys);
    const auto zw = hn::LoadU(Ints{}, keys + run);
    return {hn::ConvertTo(Floats{}, xy), hn::ConvertTo(Floats{}, hn::ShiftLeft<16>(xy)),
            hn::ConvertTo(Floats{}, zw), hn::ConvertTo(Floats{}, hn::ShiftLeft<16>(zw))};
  }

  /// Between rotations that are `1 / shrink` long.
  [[nodiscard]] HWY_INLINE Rotations along_arc(const Rotations& from, const Rotations& to,
                                               float shrink) const {
    const Vec x = hn::NegMulAdd(dot(from, to), all(shrink * shrink), all(1));
    return weighted_sum(from, from_.at(x) * all(shrink), to, to_.at(x) * all(shrink));
  }

  /// The block's moving lanes side by side, from the one at `skipped` in a run.
  [[nodiscard]] HWY_INLINE Values<N> interpolate(const TrackBlock& tracks,
                                                 std::size_t skipped) const {
    const std::size_t run = tracks.run;
    if constexpr (N == 4) {
      if (HWY_LIKELY(tracks.packed)) {
        const std::int32_t* keys = &rig_.packed_keys[tracks.keys + frame_ * 2 * run + skipped];
        return along_arc(load_frame(keys, run), load_frame(keys + 2 * run, run), 1 / packed_unit);
      }
    }
    const float* keys = &rig_.float_keys[tracks.keys + frame_ * N * run + skipped];
    const Values<N> from = load_frame(keys, run);
    const Values<N> to = load_frame(keys + N * run, run);
    if constexpr (N == 4) {
      return along_arc(from, to, 1);
    } else {
      return weighted_sum(from, all(from_.t), to, all(to_.t));
    }
  }

  const RigData& rig_;
  const TrackBlock* blocks_;
  const Row* rows_;
  float time_;
  float nudge_;
  std::uint32_t timeline_ = UINT32_MAX;
  std::size_t frame_ = 0;
  ArcWeight from_;
  ArcWeight to_;
};

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
