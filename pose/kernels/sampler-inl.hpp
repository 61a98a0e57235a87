// A clip's values at one time.

#if defined(SEGUE_SAMPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_SAMPLER_INL
#undef SEGUE_SAMPLER_INL
#else
#define SEGUE_SAMPLER_INL
#endif

#include "kernels/playhead-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

template <std::size_t N>
HWY_INLINE Values<N> load_frame(const float* keys, std::size_t run) {
  Values<N> values;
  for (std::size_t i = 0; i < N; ++i) values[i] = hn::LoadU(Floats{}, keys + i * run);
  return values;
}

HWY_INLINE Rotations load_packed_frame(const std::int32_t* keys, std::size_t run) {
  const auto xy = hn::LoadU(Ints{}, keys);
  const auto zw = hn::LoadU(Ints{}, keys + run);
  return {hn::ConvertTo(Floats{}, xy), hn::ConvertTo(Floats{}, hn::ShiftLeft<16>(xy)),
          hn::ConvertTo(Floats{}, zw), hn::ConvertTo(Floats{}, hn::ShiftLeft<16>(zw))};
}

/// Between rotations that are `packed_unit` long, and stored on the short arc.
HWY_INLINE Rotations along_arc(const Rotations& from, const Rotations& to, const Share& share) {
  const Vec x = hn::NegMulAdd(dot(from, to), all(1 / (packed_unit * packed_unit)), all(1));
  return weighted_sum(from, arc_weight(share, 0, x), to, arc_weight(share, 1, x));
}

/// A block's moving lanes side by side, from the one at `skipped` in a run.
template <std::size_t N>
HWY_INLINE Values<N> interpolate(const RigData& rig, const TrackBlock& tracks,
                                 const Playhead& playhead, std::size_t skipped) {
  const std::size_t run = tracks.run;
  if constexpr (N == 4) {
    if (HWY_LIKELY(tracks.packed)) {
      const std::int32_t* keys = &rig.packed_keys[tracks.keys + playhead.frame * 2 * run + skipped];
      return along_arc(load_packed_frame(keys, run), load_packed_frame(keys + 2 * run, run),
                       playhead.share);
    }
  }
  const float* keys = &rig.float_keys[tracks.keys + playhead.frame * N * run + skipped];
  const Values<N> from = load_frame<N>(keys, run);
  const Values<N> to = load_frame<N>(keys + N * run, run);
  if constexpr (N == 4) {
    return along_arc(scaled(from, all(packed_unit)), scaled(to, all(packed_unit)), playhead.share);
  } else {
    return blend(from, to, playhead.share);
  }
}

HWY_INLINE const TrackBlock& tracks_at(const RigData& rig, Channel channel,
                                       const Playhead& playhead, Place at) {
  return rig.blocks[playhead.clip->first_block[channel] + at.block];
}

/// How many of a block's moving lanes come before the vector at `at`.
HWY_INLINE std::uint8_t skipped_before(const TrackBlock& tracks, Place at) {
  return vector_lanes == block_lanes ? 0 : tracks.moving_before[at.lane];
}

template <std::size_t N>
HWY_INLINE Values<N> constants_at(const RigData& rig, const TrackBlock& tracks, Place at) {
  return load<N>(&rig.rows[tracks.constants], {0, at.lane});
}

/// Puts a run of moving lanes in their places among the constants.
template <std::size_t N>
HWY_INLINE Values<N> spread(const RigData& rig, const TrackBlock& tracks, Place at,
                            const Values<N>& run) {
  const auto places = hn::IndicesFromVec(Floats{}, widen(&tracks.moving_before[at.lane]) -
                                                       hn::Set(Ints{}, skipped_before(tracks, at)));
  const Mask moving = mask_of(bits_at(tracks.moving, at.lane));
  Values<N> values = constants_at<N>(rig, tracks, at);
  for (std::size_t i = 0; i < N; ++i) {
    values[i] = hn::IfThenElse(moving, hn::TableLookupLanes(run[i], places), values[i]);
  }
  return values;
}

/// One vector of one channel of a clip.
template <std::size_t N>
HWY_INLINE Values<N> sample(const RigData& rig, Channel channel, Playhead& playhead, Place at) {
  const TrackBlock& tracks = tracks_at(rig, channel, playhead, at);
  if (bits_at(tracks.moving, at.lane) == 0) return constants_at<N>(rig, tracks, at);
  playhead.turn_to(tracks.timeline);
  return spread(rig, tracks, at, interpolate<N>(rig, tracks, playhead, skipped_before(tracks, at)));
}

template <std::size_t N>
HWY_INLINE Values<N> first_frame(const RigData& rig, const TrackBlock& tracks, Place at) {
  if (bits_at(tracks.moving, at.lane) == 0) return constants_at<N>(rig, tracks, at);
  const std::size_t key = tracks.keys + skipped_before(tracks, at);
  if constexpr (N == 4) {
    if (tracks.packed) {
      const Rotations packed = load_packed_frame(&rig.packed_keys[key], tracks.run);
      return spread(rig, tracks, at, scaled(packed, all(1 / packed_unit)));
    }
  }
  return spread(rig, tracks, at, load_frame<N>(&rig.float_keys[key], tracks.run));
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
