// Inertial entries: the decaying offset between the poses on the two sides of a cut.

#if defined(SEGUE_CUT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_CUT_INL
#undef SEGUE_CUT_INL
#else
#define SEGUE_CUT_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>

#include <hwy/contrib/math/math-inl.h>

#include "kernels/layer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// An offset that can be scaled and summed: for a rotation, a rotation vector.
template <std::size_t N>
using Offset = Values<std::min<std::size_t>(N, 3)>;

/// A rotation's angle over the length of its x, y and z, as a polynomial in 1 - w. It was fitted to
/// be within 0.00001 up to 190 degrees.
HWY_INLINE Vec angle_over_sine(Vec w) {
  constexpr std::array fit{0.0733171F, -0.1687001F, 0.2243517F, -0.0649839F,
                           0.1489812F, 0.2616955F,  0.6669327F, 1.9999977F};
  const Vec x = all(1) - hn::Max(w, all(-0.1F));
  Vec sum = all(fit[0]);
  for (std::size_t i = 1; i < fit.size(); ++i) sum = hn::MulAdd(sum, x, all(fit[i]));
  return sum;
}

/// A rotation goes the same way round as `like` does, so that two offsets near half a turn can be
/// subtracted.
template <std::size_t N>
HWY_INLINE Offset<N> to_offset(const Values<N>& change, const Values<N>& like) {
  if constexpr (N == 4) {
    const Vec sign =
        hn::CopySignToAbs(all(1), dot(change, like) * hn::CopySignToAbs(all(1), like[3]));
    // 1 / |change|, for a length near 1.
    const Vec unit = sign * hn::MulAdd(dot(change, change), all(-0.5F), all(1.5F));
    return scaled(Values<3>{change[0], change[1], change[2]},
                  unit * angle_over_sine(unit * change[3]));
  } else {
    return change;
  }
}

template <std::size_t N>
HWY_INLINE Values<N> to_movement(const Offset<N>& offset) {
  if constexpr (N == 4) {
    const auto& [x, y, z] = offset.parts;
    const Vec angle = hn::Max(hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, z * z))), all(1e-12F));
    const Vec half = hn::Min(angle * all(0.5F), all(1e4F));  // Highway's sine has a limited range.
    const Values<3> v = scaled(offset, hn::Sin(Floats{}, half) / angle);
    return {v[0], v[1], v[2], hn::Cos(Floats{}, half)};
  } else {
    return offset;
  }
}

/// The poses of one side of a cut.
struct Side {
  const Row* pose;
  const Row* from;  ///< The same instant, but on the far end of a loop that stands at its seam.
  const Row* to;    ///< `from`, a little further from the cut.
};

template <std::size_t N>
Side pose_side(const ChannelLayer& layer, std::span<const CutPlay> cut_plays, float seconds,
               const Row* below, Row* poses, Row* scratch) {
  const std::size_t rows = blocks_for(layer.lanes) * N;
  const PlayList plays{cut_plays};
  Side side{poses, poses, poses + rows};
  lay<N>(layer, plays, below, poses, scratch);
  lay<N>(layer, plays.nudged(seconds), below, poses + rows, scratch);
  if (plays.facing(seconds).crosses_seam(layer.rig)) {
    side.from = poses + 2 * rows;
    lay<N>(layer, plays.facing(seconds), below, poses + 2 * rows, scratch);
  }
  return side;
}

/// A time in which none of a cut's plays moves on by more than a millisecond, or its weight by
/// 0.002.
inline float short_time(const Cut& cut) {
  float fastest = 1;
  for (const auto side : {cut.before, cut.after}) {
    for (const CutPlay& play : side) {
      fastest = std::max({fastest, std::abs(play.time_rate), std::abs(play.weight_rate) / 2});
    }
  }
  return 1e-3F / fastest;
}

/// Moves `pose` by what is left of a cut. `work` holds seven poses.
template <std::size_t N>
void apply_cut(const ChannelLayer& layer, const Cut& cut, const Row* below, Row* pose, Row* work) {
  const std::size_t rows = blocks_for(layer.lanes) * N;
  const float seconds = short_time(cut);
  const Side before = pose_side<N>(layer, cut.before, -seconds, below, work + rows, work);
  const Side after = pose_side<N>(layer, cut.after, seconds, below, work + 4 * rows, work);
  for (std::size_t first = 0; first < layer.lanes; first += vector_lanes) {
    const Place at = place_of(first);
    const Values<N> change = movement(load<N>(after.pose, at), load<N>(before.pose, at));
    // From `earlier` to `later`, each side moves on by `seconds`, and neither crosses the cut.
    const Values<N> earlier = movement(load<N>(after.from, at), load<N>(before.to, at));
    const Values<N> later = movement(load<N>(after.to, at), load<N>(before.from, at));
    const Offset<N> growth = movement(to_offset(earlier, change), to_offset(later, change));
    const Offset<N> offset = weighted_sum(to_offset(change, change), all(cut.offset_gain), growth,
                                          all(cut.velocity_gain / seconds));
    store(moved(load<N>(pose, at), to_movement<N>(offset)), pose, at);
  }
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
