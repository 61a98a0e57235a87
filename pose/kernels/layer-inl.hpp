// One layer's plays, blended and laid over the pose below.

#if defined(SEGUE_LAYER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_LAYER_INL
#undef SEGUE_LAYER_INL
#else
#define SEGUE_LAYER_INL
#endif

#include <algorithm>
#include <span>

#include "kernels/kernels.hpp"
#include "kernels/play_list.hpp"
#include "kernels/sampler-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// One vector's worth of a style's list, which need not be a whole number of vectors long.
template <class D, class T>
HWY_INLINE hn::Vec<D> load_list(D d, const T* list, std::size_t size, std::size_t first) {
  if (first + vector_lanes <= size) return hn::LoadU(d, list + first);
#if HWY_MEM_OPS_MIGHT_FAULT
  T padded[vector_lanes]{};
  std::copy(list + first, list + size, padded);
  return hn::LoadU(d, padded);
#else
  return hn::MaskedLoad(hn::FirstN(d, size - first), d, list + first);
#endif
}

inline const LayerStyle default_style;

/// A layer, as it bears on one channel.
struct ChannelLayer {
  const RigData& rig;
  const LayerStyle& style;
  Channel channel;
  std::size_t lanes;  ///< How many joints or morphs to pose.
  float weight;
  std::span<const float> mask;
  std::span<const LayerMode> modes;

  HWY_INLINE ChannelLayer(const RigData& data, Channel of, std::size_t count, const Layer& layer)
      : rig{data},
        style{layer.style == nullptr ? default_style : *layer.style},
        channel{of},
        lanes{count},
        weight{std::clamp(channel == Channel::morph ? layer.morph_weight : layer.weight, 0.F, 1.F)},
        mask{channel == Channel::morph ? std::span<const float>{} : style.mask},
        modes{channel == Channel::morph ? style.morph_modes : style.joint_modes} {}

  [[nodiscard]] HWY_INLINE Vec mask_at(Place at) const {
    if (mask.empty()) return all(1);
    const Vec shares = load_list(Floats{}, mask.data(), mask.size(), at.first());
    return hn::IfThenElseZero(shares > all(0), hn::Min(shares, all(1)));
  }

  [[nodiscard]] HWY_INLINE Mask lanes_in(LayerMode mode, Place at) const {
    const auto each =
        load_list(hn::Rebind<std::uint8_t, Ints>{},
                  reinterpret_cast<const std::uint8_t*>(modes.data()), modes.size(), at.first());
    return hn::RebindMask(
        Floats{}, hn::PromoteTo(Ints{}, each) == hn::Set(Ints{}, static_cast<std::int32_t>(mode)));
  }

  [[nodiscard]] HWY_INLINE unsigned animated(const TrackBlock& tracks, Place at) const {
    return bits_at(style.skips_single_keys ? tracks.keyed : tracks.animated, at.lane);
  }
};

/// `to`, or at a layer's `rate` that far from `from`.
template <std::size_t N>
HWY_INLINE Values<N> at_rate(const Values<N>& from, const Values<N>& to, float rate) {
  if (HWY_LIKELY(rate >= 1)) return to;
  return blend(from, to, Shares{all(std::max(rate, 0.0F))});
}

/// What a play's values make of those below in one mode, at full weight.
template <std::size_t N>
HWY_INLINE Values<N> in_mode(LayerMode mode, const ChannelLayer& layer, const TrackBlock& tracks,
                             Place at, const Values<N>& below, const Values<N>& played) {
  const Row* rest = layer.rig.rest_rows(layer.channel);
  if (mode == LayerMode::add) {
    const Values<N> from = layer.style.reference == LayerReference::rest
                               ? load<N>(rest, at)
                               : first_frame<N>(layer.rig, tracks, at);
    return moved(below, at_rate(no_movement<N>(), movement(from, played), layer.style.rate));
  }
  Values<N> values = at_rate(load<N>(rest, at), played, layer.style.rate);
  if (N == 1 && mode == LayerMode::multiply)
    values[0] = below[0] * (values[0] - load<N>(rest, at)[0]);
  return values;
}

/// What one play makes of the values below, at full weight.
template <std::size_t N>
HWY_INLINE Values<N> play_over(const Values<N>& below, const ChannelLayer& layer,
                               Playhead& playhead, Place at) {
  const TrackBlock& tracks = tracks_at(layer.rig, layer.channel, playhead, at);
  Values<N> values = below;
  if (layer.animated(tracks, at) == 0) return values;
  const Values<N> played = sample<N>(layer.rig, layer.channel, playhead, at);
  const Mask animated = mask_of(layer.animated(tracks, at));
  if (HWY_LIKELY(layer.modes.empty())) {
    if (layer.style.mode == LayerMode::none) return values;
    set_where(animated, values, in_mode(layer.style.mode, layer, tracks, at, below, played));
    return values;
  }
  for (const LayerMode mode : {LayerMode::replace, LayerMode::add, LayerMode::multiply}) {
    const Mask lanes = hn::And(animated, layer.lanes_in(mode, at));
    if (!hn::AllFalse(Floats{}, lanes))
      set_where(lanes, values, in_mode(mode, layer, tracks, at, below, played));
  }
  return values;
}

/// `top` laid over `below` by `weight`, of which `share` is made, less where `mask` is under 1.
template <std::size_t N>
HWY_INLINE Values<N> cover(const Values<N>& below, const Values<N>& top, Vec mask, float weight,
                           const Share& share) {
  const Mask whole = mask == all(1);
  if (HWY_UNLIKELY(!hn::AllTrue(Floats{}, hn::Or(whole, mask == all(0))))) {
    return blend(below, top, Shares{mask * all(weight)});
  }
  Values<N> values = below;
  set_where(whole, values, weight == 1 ? top : blend(below, top, share));
  return values;
}

/// Lays a layer's last play over `pose`. `mean` holds that of any plays before it, in which the
/// play has `share`; `total` is the weight of them all.
template <std::size_t N>
HWY_INLINE void lay_last(const ChannelLayer& layer, Playhead& playhead, const Row* mean,
                         float share, float total, Row* pose) {
  const float weight = std::min(total, 1.0F) * layer.weight;
  const Share in_pose{weight};
  const Share in_mean{share};
  for (std::size_t first = 0; first < layer.lanes; first += vector_lanes) {
    const Place at = place_of(first);
    const Vec mask = layer.mask_at(at);
    if (hn::AllTrue(Floats{}, mask == all(0))) continue;
    Values<N> top = play_over(load<N>(pose, at), layer, playhead, at);
    if (mean != nullptr) top = blend(load<N>(mean, at), top, in_mean);
    store(cover(load<N>(pose, at), top, mask, weight, in_pose), pose, at);
  }
}

/// Takes a play into the `mean` of what those before it make of `below`. The first has a share
/// of 1.
template <std::size_t N>
HWY_INLINE void take_in(const ChannelLayer& layer, Playhead& playhead, float share,
                        const Row* below, Row* mean) {
  const Share in_mean{share};
  for (std::size_t first = 0; first < layer.lanes; first += vector_lanes) {
    const Place at = place_of(first);
    if (hn::AllTrue(Floats{}, layer.mask_at(at) == all(0))) continue;
    const Values<N> top = play_over(load<N>(below, at), layer, playhead, at);
    store(share == 1 ? top : blend(load<N>(mean, at), top, in_mean), mean, at);
  }
}

/// Sets `pose` to `plays` laid over `below`, which may be `pose` itself. `mean` is scratch.
template <std::size_t N>
HWY_NOINLINE void lay(const ChannelLayer& layer, const PlayList& plays, const Row* below, Row* pose,
                      Row* mean) {
  if (below != pose) std::copy_n(below, blocks_for(layer.lanes) * N, pose);
  std::size_t count = plays.size();
  while (count > 0 && plays.at(count - 1, layer.rig).weight <= 0) --count;
  float total = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const Moment moment = plays.at(index, layer.rig);
    if (moment.weight <= 0) continue;
    const bool is_first = total == 0;
    total += moment.weight;
    const float share = is_first ? 1 : moment.weight / total;
    Playhead playhead;
    playhead.move_to(layer.rig, moment);
    if (index + 1 < count) {
      take_in<N>(layer, playhead, share, pose, mean);
    } else {
      lay_last<N>(layer, playhead, is_first ? nullptr : mean, share, total, pose);
    }
  }
}

template <std::size_t N>
HWY_INLINE void lay_only_play(const RigData& rig, Channel channel, const Layer& layer,
                              Playhead& playhead, const LocalPose& pose) {
  const auto [rows, lanes] = pose[channel];
  if (lanes == 0) return;
  lay_last<N>({rig, channel, lanes, layer}, playhead, nullptr, 1, layer.plays[0].weight, rows);
}

/// Lays a layer of one play and no cuts over all channels of `pose`.
HWY_NOINLINE inline void lay_single(const RigData& rig, const Layer& layer, const LocalPose& pose) {
  const Play& play = layer.plays[0];
  if (play.weight <= 0) return;
  Playhead playhead;
  playhead.move_to(rig, {play.curves, play.time});
  lay_only_play<4>(rig, Channel::rotation, layer, playhead, pose);
  lay_only_play<3>(rig, Channel::translation, layer, playhead, pose);
  lay_only_play<3>(rig, Channel::scale, layer, playhead, pose);
  lay_only_play<1>(rig, Channel::morph, layer, playhead, pose);
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
