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
#include <new>

#include <hwy/contrib/math/math-inl.h>

#include "kernels/layer-inl.hpp"
#include "kernels/plain-inl.hpp"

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

/// The sine and cosine series of half an angle, in powers of the angle's square. The sine's is over
/// the angle. Up to 4 radians they are within 0.0000002.
HWY_INLINE Values<2> half_angle_series(Vec square) {
  constexpr auto terms = [] {
    std::array<float, 14> each{};
    double term = 1;
    for (std::size_t power = 0; power < each.size(); ++power) {
      each[power] = static_cast<float>(power % 4 < 2 ? term : -term);
      term /= 2.0 * static_cast<double>(power + 1);
    }
    return each;
  }();
  Values<2> sums{all(terms[13]), all(terms[12])};
  HWY_UNROLL(6)
  for (std::size_t power = 12; power > 0; power -= 2) {
    sums = {hn::MulAdd(sums[0], square, all(terms[power - 1])),
            hn::MulAdd(sums[1], square, all(terms[power - 2]))};
  }
  return sums;
}

template <std::size_t N>
HWY_INLINE Values<N> to_movement(const Offset<N>& offset) {
  if constexpr (N == 4) {
    const auto& [x, y, z] = offset.parts;
    const Vec square = hn::MulAdd(x, x, hn::MulAdd(y, y, z * z));
    Values<2> parts = half_angle_series(square);
    if (const Mask wide = square > all(16); HWY_UNLIKELY(!hn::AllFalse(Floats{}, wide))) {
      const Vec angle = hn::Sqrt(hn::Max(square, all(16)));
      const Vec half =
          hn::Min(angle * all(0.5F), all(1e4F));  // Highway's sine has a limited range.
      set_where(wide, parts, {hn::Sin(Floats{}, half) / angle, hn::Cos(Floats{}, half)});
    }
    return {x * parts[0], y * parts[0], z * parts[0], parts[1]};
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

/// Moves `pose` by what is left of a cut, whose sides were posed `seconds` apart.
template <std::size_t N>
HWY_NOINLINE void add_offset(const Cut& cut, const Side& before, const Side& after, float seconds,
                             std::size_t lanes, Row* pose) {
  const Vec offset_gain = all(cut.offset_gain);
  const Vec growth_gain = all(cut.velocity_gain / seconds);
  for (std::size_t first = 0; first < lanes; first += vector_lanes) {
    const Place at = place_of(first);
    const Values<N> change = movement(load<N>(after.pose, at), load<N>(before.pose, at));
    // From `earlier` to `later`, each side moves on by `seconds`, and neither crosses the cut.
    const Values<N> earlier = movement(load<N>(after.from, at), load<N>(before.to, at));
    const Values<N> later = movement(load<N>(after.to, at), load<N>(before.from, at));
    const Offset<N> growth = movement(to_offset(earlier, change), to_offset(later, change));
    const Offset<N> offset =
        weighted_sum(to_offset(change, change), offset_gain, growth, growth_gain);
    store(moved(load<N>(pose, at), to_movement<N>(offset)), pose, at);
  }
}

/// `work` holds seven poses of the channel.
template <std::size_t N>
void apply_cut(const ChannelLayer& layer, const Cut& cut, const Row* below, Row* pose, Row* work) {
  const std::size_t rows = blocks_for(layer.lanes) * N;
  const float seconds = short_time(cut);
  const Side before = pose_side<N>(layer, cut.before, -seconds, below, work + rows, work);
  const Side after = pose_side<N>(layer, cut.after, seconds, below, work + 4 * rows, work);
  add_offset<N>(cut, before, after, seconds, layer.lanes, pose);
}

/// The usual cut: in a plain layer, with a few plays at full weight on each side, and none of them
/// at a seam. Each play is then found among its frames once for all channels.
class PlainCut {
 public:
  /// Whether it is such a cut.
  HWY_NOINLINE bool start(const RigData& rig, const Cut& cut) {
    seconds_ = short_time(cut);
    const PlayList before{cut.before};
    const PlayList after{cut.after};
    if (before.facing(-1).crosses_seam(rig) || after.facing(1).crosses_seam(rig)) return false;
    const std::array lists{before, before.nudged(-seconds_), after, after.nudged(seconds_)};
    for (std::size_t i = 0; i < lists.size(); ++i) {
      if (lists[i].size() > most_plays) return false;
      const std::span moments{moments_[i], lists[i].size()};
      float total = 0;
      for (std::size_t play = 0; play < moments.size(); ++play) {
        // Made in place: a copy would have to wait for its fields to reach the cache.
        new (&moments[play]) Moment{lists[i].at(play, rig)};
        total += std::max(moments[play].weight, 0.0F);
      }
      if (!(total >= full_weight)) return false;
      layers_[i].start(rig, moments);
    }
    return true;
  }

  /// `work` holds four poses of all channels.
  HWY_NOINLINE void finish(const RigData& rig, const Cut& cut, const LocalPose& pose, Row* work) {
    LocalPose poses[4];
    for (std::size_t i = 0; i < 4; ++i) {
      for (const Channel channel : all_channels) {
        poses[i][channel] = {work, pose[channel].lanes};
        work += blocks_for(pose[channel].lanes) * components_of(channel);
      }
      layers_[i].finish(rig, poses[i]);
    }
    for (const Channel channel : all_channels) {
      const auto [rows, lanes] = pose[channel];
      if (lanes == 0) continue;
      const auto side = [&](const LocalPose* two) {
        return Side{two[0][channel].rows, two[0][channel].rows, two[1][channel].rows};
      };
      const std::size_t parts = components_of(channel);
      const auto add = parts == 4 ? add_offset<4> : parts == 3 ? add_offset<3> : add_offset<1>;
      add(cut, side(poses), side(poses + 2), seconds_, lanes, rows);
    }
  }

 private:
  static constexpr std::size_t most_plays = 8;

  PlainLayer<Moment> layers_[4];
  Moment moments_[4][most_plays];
  float seconds_;
};

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
