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
template <class T>
HWY_INLINE const T* whole_vector(std::span<const T> list, std::size_t first,
                                 T (&padded)[vector_lanes]) {
  if (first + vector_lanes <= list.size()) return &list[first];
  std::fill_n(padded, vector_lanes, T{});
  std::ranges::copy(list.subspan(first), padded);
  return padded;
}

/// A layer, as it bears on one channel.
struct ChannelLayer {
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

  HWY_INLINE ChannelLayer(const RigData& data, Channel of, std::size_t blocks, const Layer& layer)
      : rig{data},
        channel{of},
        lanes{std::min(blocks * block_lanes, rig.lane_count(channel))},
        rest{rig.rest_rows(channel)},
        weight{
            std::clamp(channel == Channel::morph ? layer.morph_weight : layer.weight, 0.F, 1.F)} {
    if (layer.style == nullptr) return;
    const LayerStyle& style = *layer.style;
    mode = style.mode;
    rate = std::clamp(style.rate, 0.0F, 1.0F);
    from_first_frame = style.reference == LayerReference::first_frame;
    skips_single_keys = style.skips_single_keys;
    if (channel != Channel::morph) mask = style.mask;
    modes = channel == Channel::morph ? style.morph_modes : style.joint_modes;
  }

  /// Whether it is just its plays' values, where the rest pose lies below.
  [[nodiscard]] HWY_INLINE bool is_plain() const {
    return weight == 1 && mode == LayerMode::replace && rate == 1 && !skips_single_keys &&
           mask.empty() && modes.empty();
  }

  [[nodiscard]] HWY_INLINE Vec mask_at(std::size_t first) const {
    if (mask.empty()) return all(1);
    float padded[vector_lanes];
    const Vec shares = hn::LoadU(Floats{}, whole_vector(mask, first, padded));
    return hn::IfThenElseZero(shares > all(0), hn::Min(shares, all(1)));
  }

  [[nodiscard]] HWY_INLINE bool masks_out(std::size_t first) const {
    return !mask.empty() && hn::AllTrue(Floats{}, mask_at(first) == all(0));
  }

  [[nodiscard]] HWY_INLINE Mask lanes_in(LayerMode wanted, std::size_t first) const {
    if (modes.empty()) return mask_of(mode == wanted ? ~0U : 0U);
    LayerMode padded[vector_lanes];
    const auto each =
        widen(reinterpret_cast<const std::uint8_t*>(whole_vector(modes, first, padded)));
    return hn::RebindMask(Floats{}, each == hn::Set(Ints{}, static_cast<std::int32_t>(wanted)));
  }
};

/// What one play of a plain layer makes of the rest pose.
template <std::size_t N>
class PlainPlay {
 public:
  HWY_INLINE PlainPlay(const ChannelLayer& layer, const Moment& moment, const Row* /*below*/)
      : sampler_{layer.rig, layer.channel, moment.clip, moment.time, moment.nudge} {}

  HWY_INLINE static bool skips(std::size_t /*first*/) { return false; }
  HWY_INLINE Values<N> operator()(std::size_t first) { return sampler_(place_of(first)); }

 private:
  Sampler<N> sampler_;
};

/// What one play of any layer makes of the pose below, at full weight.
template <std::size_t N>
class StyledPlay {
 public:
  HWY_INLINE StyledPlay(const ChannelLayer& layer, const Moment& moment, const Row* below)
      : at_rate_{all(layer.rate)},
        layer_{layer},
        below_{below},
        sampler_{layer.rig, layer.channel, moment.clip, moment.time, moment.nudge},
        first_frame_{layer.rig, layer.channel, moment.clip, 0} {}

  [[nodiscard]] HWY_INLINE bool skips(std::size_t first) const { return layer_.masks_out(first); }

  HWY_INLINE Values<N> operator()(std::size_t first) {
    const Place at = place_of(first);
    const Values<N> below = load<N>(below_, at);
    const TrackBlock& tracks = sampler_.block(at);
    const unsigned animated =
        bits_at(layer_.skips_single_keys ? tracks.keyed : tracks.animated, at.lane);
    if (animated == 0) return below;

    const Values<N> played = sampler_(at);
    const Values<N> rest = load<N>(layer_.rest, at);
    Values<N> result = layer_.rate == 1 ? played : at_rate_(rest, played);
    if constexpr (N == 1) {
      const Vec product = below[0] * (result[0] - rest[0]);
      result[0] = hn::IfThenElse(layer_.lanes_in(LayerMode::multiply, first), product, result[0]);
    }
    if (const Mask adds = layer_.lanes_in(LayerMode::add, first); !hn::AllFalse(Floats{}, adds)) {
      Values<N> change = movement(layer_.from_first_frame ? first_frame_(at) : rest, played);
      if (layer_.rate != 1) change = at_rate_(no_movement<N>(), change);
      result = choose(adds, moved(below, change), result);
    }
    return choose(hn::AndNot(layer_.lanes_in(LayerMode::none, first), mask_of(animated)), result,
                  below);
  }

 private:
  Blend at_rate_;
  const ChannelLayer& layer_;
  const Row* below_;
  Sampler<N> sampler_;
  Sampler<N> first_frame_;
};

/// Sets `mean` to the weighted mean of what each play makes of `below`, and gives their total
/// weight.
template <std::size_t N, class Source>
HWY_INLINE float blend_plays(const ChannelLayer& layer, const PlayList& plays, const Row* below,
                             Row* mean) {
  const std::size_t lanes = layer.lanes;
  float total = 0;
  for (std::size_t index = 0; index < plays.size(); ++index) {
    const Moment moment = plays.at(index, layer.rig);
    if (moment.weight <= 0) continue;
    const bool is_first = total == 0;
    total += moment.weight;
    const Blend blend{all(moment.weight / total)};
    Source source{layer, moment, below};
    for (std::size_t first = 0; first < lanes; first += vector_lanes) {
      if (source.skips(first)) continue;
      const Values<N> values = source(first);
      const Place at = place_of(first);
      store(is_first ? values : blend(load<N>(mean, at), values), mean, at);
    }
  }
  return total;
}

/// Sets `pose` to `share` of the way from `below` to `mean`, less where the layer is masked. `pose`
/// may be either of those.
template <std::size_t N>
HWY_NOINLINE void cover(const ChannelLayer& layer, float share, const Row* below, const Row* mean,
                        Row* pose) {
  for (std::size_t first = 0; first < layer.lanes; first += vector_lanes) {
    const Place at = place_of(first);
    const Vec shares = layer.mask_at(first) * all(share);
    if (hn::AllTrue(Floats{}, shares == all(0))) {
      store(load<N>(below, at), pose, at);
    } else if (hn::AllTrue(Floats{}, shares == all(1))) {
      store(load<N>(mean, at), pose, at);
    } else {
      store(Blend{shares}(load<N>(below, at), load<N>(mean, at)), pose, at);
    }
  }
}

/// Sets `pose` to `plays` laid over `below`, which may be `pose` itself.
template <std::size_t N>
HWY_NOINLINE void lay(const ChannelLayer& layer, const PlayList& plays, const Row* below, Row* pose,
                      Row* scratch) {
  if (below == layer.rest && layer.is_plain()) {
    // Weights that should add up to 1 do so only to within rounding.
    const float total = blend_plays<N, PlainPlay<N>>(layer, plays, below, pose);
    if (total < 0.999999F) cover<N>(layer, total, below, pose, pose);
    return;
  }
  const float total = blend_plays<N, StyledPlay<N>>(layer, plays, below, scratch);
  cover<N>(layer, std::min(total, 1.0F) * layer.weight, below, scratch, pose);
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
