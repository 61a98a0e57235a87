// One layer's plays, blended and laid over the pose below.

#if defined(SEGUE_LAYER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_LAYER_INL
#undef SEGUE_LAYER_INL
#else
#define SEGUE_LAYER_INL
#endif

#include <algorithm>
#include <span>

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

/// A layer, as it bears on one channel.
struct ChannelLayer {
  Share rate_share;
  const RigData& rig;
  Channel channel;
  std::size_t lanes;  ///< How many joints or morphs to pose.
  const Row* rest;
  float weight;
  LayerMode mode = LayerMode::replace;
  float rate = 1;
  bool from_first_frame = false;
  bool skips_single_keys = false;
  std::span<const float> mask;
  std::span<const LayerMode> modes;

  HWY_INLINE ChannelLayer(const RigData& data, Channel of, std::size_t count, const Layer& layer)
      : rig{data},
        channel{of},
        lanes{count},
        rest{rig.rest_rows(channel)},
        weight{
            std::clamp(channel == Channel::morph ? layer.morph_weight : layer.weight, 0.F, 1.F)} {
    if (layer.style == nullptr) return;
    const LayerStyle& style = *layer.style;
    mode = style.mode;
    rate = std::clamp(style.rate, 0.0F, 1.0F);
    if (rate != 1) rate_share.set(rate, 1);
    from_first_frame = style.reference == LayerReference::first_frame;
    skips_single_keys = style.skips_single_keys;
    if (channel != Channel::morph) mask = style.mask;
    modes = channel == Channel::morph ? style.morph_modes : style.joint_modes;
  }

  [[nodiscard]] HWY_INLINE Vec mask_at(std::size_t first) const {
    if (mask.empty()) return all(1);
    const Vec shares = load_list(Floats{}, mask.data(), mask.size(), first);
    return hn::IfThenElseZero(shares > all(0), hn::Min(shares, all(1)));
  }

  [[nodiscard]] HWY_INLINE Mask lanes_in(LayerMode wanted, std::size_t first) const {
    const auto each =
        load_list(hn::Rebind<std::uint8_t, Ints>{},
                  reinterpret_cast<const std::uint8_t*>(modes.data()), modes.size(), first);
    return hn::RebindMask(Floats{}, hn::PromoteTo(Ints{}, each) ==
                                        hn::Set(Ints{}, static_cast<std::int32_t>(wanted)));
  }
};

/// What one play of a layer makes of the pose below, at full weight.
template <std::size_t N>
class StyledPlay {
 public:
  HWY_INLINE StyledPlay(const ChannelLayer& layer, const Moment& moment) : layer_{layer} {
    playhead_.move_to(layer.rig, moment);
    if (layer.from_first_frame) first_frame_.move_to(layer.rig, {moment.clip, 0});
  }

  [[nodiscard]] HWY_INLINE unsigned animated(Place at) const {
    const TrackBlock& tracks = tracks_at(layer_.rig, layer_.channel, playhead_, at);
    return bits_at(layer_.skips_single_keys ? tracks.keyed : tracks.animated, at.lane);
  }

  HWY_INLINE Values<N> over(const Values<N>& below, Place at) {
    Values<N> values = below;
    if (animated(at) == 0) return values;
    const Values<N> played = sample<N>(layer_.rig, layer_.channel, playhead_, at);
    const Mask moves = mask_of(animated(at));
    for (const LayerMode mode : {LayerMode::replace, LayerMode::add, LayerMode::multiply}) {
      if (layer_.modes.empty() && layer_.mode != mode) continue;
      const Mask lanes =
          layer_.modes.empty() ? moves : hn::And(moves, layer_.lanes_in(mode, at.first()));
      if (!layer_.modes.empty() && hn::AllFalse(Floats{}, lanes)) continue;
      set_where(
          lanes, values,
          mode == LayerMode::add ? added(below, played, at) : replaced(below, played, mode, at));
    }
    return values;
  }

 private:
  HWY_INLINE Values<N> replaced(const Values<N>& below, const Values<N>& played, LayerMode mode,
                                Place at) const {
    const Values<N> rest = load<N>(layer_.rest, at);
    Values<N> values = layer_.rate == 1 ? played : blend(rest, played, layer_.rate_share);
    if (N == 1 && mode == LayerMode::multiply) values[0] = below[0] * (values[0] - rest[0]);
    return values;
  }

  HWY_INLINE Values<N> added(const Values<N>& below, const Values<N>& played, Place at) {
    const Values<N> change =
        movement(layer_.from_first_frame ? sample<N>(layer_.rig, layer_.channel, first_frame_, at)
                                         : load<N>(layer_.rest, at),
                 played);
    return moved(below,
                 layer_.rate == 1 ? change : blend(no_movement<N>(), change, layer_.rate_share));
  }

  const ChannelLayer& layer_;
  Playhead playhead_;
  Playhead first_frame_;
};

/// `top` laid over `below` by a layer's `weight`, less where `mask` is under 1.
template <std::size_t N>
HWY_INLINE Values<N> cover(const Values<N>& below, const Values<N>& top, Vec mask, float weight,
                           const Share& share) {
  const Mask whole = mask == all(1);
  if (!hn::AllTrue(Floats{}, hn::Or(whole, mask == all(0)))) {
    return blend(below, top, Shares{mask * all(weight)});
  }
  Values<N> values = below;
  set_where(whole, values, weight == 1 ? top : blend(below, top, share));
  return values;
}

/// Sets `pose` to `plays` laid over `below`, which may be `pose` itself. Each play in turn is taken
/// into the mean of those before, which `mean` holds; with the last, that mean covers `below`.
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
    const float weight = std::min(total, 1.0F) * layer.weight;
    const Share in_mean{moment.weight / total};
    const Share in_pose{weight};
    StyledPlay<N> play{layer, moment};
    for (std::size_t first = 0; first < layer.lanes; first += vector_lanes) {
      const Place at = place_of(first);
      const Vec mask = layer.mask_at(first);
      if (hn::AllTrue(Floats{}, mask == all(0)) || (count == 1 && play.animated(at) == 0)) continue;
      Values<N> values = play.over(load<N>(below, at), at);
      if (!is_first) values = blend(load<N>(mean, at), values, in_mean);
      if (index + 1 < count) {
        store(values, mean, at);
      } else {
        store(cover(load<N>(below, at), values, mask, weight, in_pose), pose, at);
      }
    }
  }
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
