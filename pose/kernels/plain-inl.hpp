// The common case: a lowest layer that is just the weighted mean of its plays.

#if defined(SEGUE_PLAIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_PLAIN_INL
#undef SEGUE_PLAIN_INL
#else
#define SEGUE_PLAIN_INL
#endif

#include <span>
#include <type_traits>

#include "kernels/kernels.hpp"
#include "kernels/sampler-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// Weights that should add up to 1 do so only to within rounding.
inline constexpr float full_weight = 0.999999F;

/// Clips hold the rest pose wherever they animate nothing, so such a layer needs nothing below it.
HWY_INLINE bool is_plain(const Layer& layer) {
  float total = 0;
  for (const Play& play : layer.plays) total += play.weight;
  if (total < full_weight || layer.weight < 1 || layer.morph_weight < 1) return false;
  const LayerStyle* style = layer.style;
  return style == nullptr ||
         (style->mode == LayerMode::replace && style->rate >= 1 && !style->skips_single_keys &&
          style->mask.empty() && style->joint_modes.empty() && style->morph_modes.empty());
}

/// Sets a channel to `share` of the way from one play to another. With no `from`, it starts from
/// what the channel holds; with no `share` either, it becomes `to`.
template <std::size_t N, class From, class AnyShare>
HWY_INLINE void sweep(const RigData& rig, Channel channel, From& from, Playhead& to,
                      const AnyShare& share, const LocalPose& pose) {
  const auto [rows, lanes] = pose[channel];
  for (std::size_t first = 0; first < lanes; first += vector_lanes) {
    const Place at = place_of(first);
    if constexpr (std::is_same_v<From, Playhead>) {
      store(blend(sample<N>(rig, channel, from, at), sample<N>(rig, channel, to, at), share), rows,
            at);
    } else if constexpr (std::is_same_v<AnyShare, Share>) {
      store(blend(load<N>(rows, at), sample<N>(rig, channel, to, at), share), rows, at);
    } else {
      store(sample<N>(rig, channel, to, at), rows, at);
    }
  }
}

template <class From, class AnyShare>
HWY_INLINE void sweep_all(const RigData& rig, From&& from, Playhead& to, const AnyShare& share,
                          const LocalPose& pose) {
  sweep<4>(rig, Channel::rotation, from, to, share, pose);
  sweep<3>(rig, Channel::translation, from, to, share, pose);
  sweep<3>(rig, Channel::scale, from, to, share, pose);
  sweep<1>(rig, Channel::morph, from, to, share, pose);
}

HWY_INLINE Moment moment_of(const Play& play) { return {play.curves, play.time}; }
HWY_INLINE const Moment& moment_of(const Moment& moment) { return moment; }

/// Blends a plain layer in two steps. The first is a long chain of small sums, which the processor
/// overlaps if it is given several characters' in a row.
template <class AnyPlay>
class PlainLayer {
 public:
  /// Finds the first two plays among their clips' frames.
  HWY_INLINE void start(const RigData& rig, std::span<const AnyPlay> plays) {
    next_ = plays.data();
    end_ = next_ + plays.size();
    total_ = 0;
    take_play(rig, first_);
    blends_ = take_play(rig, latest_);
  }

  HWY_INLINE void finish(const RigData& rig, const LocalPose& pose) {
    if (!blends_) {
      sweep_all(rig, nullptr, first_, nullptr, pose);
      return;
    }
    sweep_all(rig, first_, latest_, share_, pose);
    while (take_play(rig, latest_)) sweep_all(rig, nullptr, latest_, share_, pose);
  }

 private:
  /// Moves `playhead` to the next play that has any weight, if there is one.
  HWY_INLINE bool take_play(const RigData& rig, Playhead& playhead) {
    while (next_ != end_ && next_->weight <= 0) ++next_;
    if (next_ == end_) return false;
    const AnyPlay& play = *next_++;
    total_ += play.weight;
    playhead.move_to(rig, moment_of(play));
    if (&playhead == &latest_) share_.set(play.weight / total_, 1);
    return true;
  }

  Playhead first_;
  Playhead latest_;
  Share share_;  ///< Of the latest play in the weight so far.
  const AnyPlay* next_;
  const AnyPlay* end_;
  float total_;
  bool blends_;
};

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
