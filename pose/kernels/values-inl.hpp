// A channel's values across one vector of joints, and the arithmetic of blending them.

#if defined(SEGUE_VALUES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_VALUES_INL
#undef SEGUE_VALUES_INL
#else
#define SEGUE_VALUES_INL
#endif

#include <algorithm>

#include <hwy/highway.h>

#include "rig_data.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, block_lanes>;
using Ints = hn::RebindToSigned<Floats>;
using Vec = hn::Vec<Floats>;
using Mask = hn::Mask<Floats>;
inline constexpr std::size_t vector_lanes = hn::MaxLanes(Floats{});

HWY_INLINE Vec all(float value) { return hn::Set(Floats{}, value); }

/// One vector for each component. Four components are a rotation.
template <std::size_t N>
struct Values {
  Vec parts[N];

  HWY_INLINE Vec& operator[](std::size_t part) { return parts[part]; }
  HWY_INLINE const Vec& operator[](std::size_t part) const { return parts[part]; }
};
using Rotations = Values<4>;

/// Where one vector lies in a channel.
struct Place {
  std::size_t block;
  std::size_t lane;  ///< Within the block.
};

constexpr Place place_of(std::size_t first_lane) {
  return {first_lane / block_lanes, first_lane % block_lanes};
}

template <std::size_t N>
HWY_INLINE Values<N> load(const Row* blocks, Place at) {
  Values<N> values;
  for (std::size_t i = 0; i < N; ++i) {
    values[i] = hn::Load(Floats{}, blocks[at.block * N + i].lanes.data() + at.lane);
  }
  return values;
}

template <std::size_t N>
HWY_INLINE void store(const Values<N>& values, Row* blocks, Place at) {
  for (std::size_t i = 0; i < N; ++i) {
    hn::Store(values[i], Floats{}, blocks[at.block * N + i].lanes.data() + at.lane);
  }
}

/// The bits of a block's mask that belong to the vector at `lane`.
constexpr unsigned bits_at(unsigned bits, std::size_t lane) {
  return bits >> lane & ((1U << vector_lanes) - 1);
}

HWY_INLINE Mask mask_of(unsigned bits) {
  alignas(64) static constexpr std::int32_t lane_bits[block_lanes]{
      1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  return hn::RebindMask(Floats{}, hn::TestBit(hn::Set(Ints{}, static_cast<std::int32_t>(bits)),
                                              hn::Load(Ints{}, lane_bits)));
}

HWY_INLINE hn::Vec<Ints> widen(const std::uint8_t* bytes) {
  return hn::PromoteTo(Ints{}, hn::LoadU(hn::Rebind<std::uint8_t, Ints>{}, bytes));
}

template <std::size_t N>
HWY_INLINE Values<N> choose(Mask mask, Values<N> yes, const Values<N>& no) {
  for (std::size_t i = 0; i < N; ++i) yes[i] = hn::IfThenElse(mask, yes[i], no[i]);
  return yes;
}

template <std::size_t N>
HWY_INLINE Values<N> scaled(Values<N> values, Vec factor) {
  for (std::size_t i = 0; i < N; ++i) values[i] = values[i] * factor;
  return values;
}

template <std::size_t N>
HWY_INLINE Values<N> weighted_sum(Values<N> a, Vec a_weight, const Values<N>& b, Vec b_weight) {
  for (std::size_t i = 0; i < N; ++i) a[i] = hn::MulAdd(b[i], b_weight, a[i] * a_weight);
  return a;
}

HWY_INLINE Vec dot(const Rotations& a, const Rotations& b) {
  return hn::MulAdd(a[0], b[0], a[1] * b[1]) + hn::MulAdd(a[2], b[2], a[3] * b[3]);
}

HWY_INLINE Rotations normalised(const Rotations& q) {
  const Vec squared = dot(q, q);
  const Vec guess = hn::ApproximateReciprocalSqrt(squared);
  // One step of Newton's method.
  return scaled(q, guess * hn::MulAdd(squared * all(-0.5F), guess * guess, all(1.5F)));
}

/// A share `t` of the way from one value to another.
///
/// For rotations, a normalised straight line keeps to the short arc but not to its pace. With x = 1
/// - |dot|, a cubic in x corrects `t`; it was fitted to be within 0.0001 radians at any angle.
class Blend {
 public:
  HWY_INLINE explicit Blend(Vec t) : t_{t} {
    const Vec u = hn::NegMulAdd(t, t, t);
    const Vec swing = u * hn::NegMulAdd(all(2), t, all(1));
    pace_[0] = swing * all(0.342509F);
    pace_[1] = swing * hn::MulAdd(u, all(-0.134784F), all(0.072276F));
    pace_[2] =
        swing * hn::MulAdd(u, hn::MulAdd(u, all(0.592497F), all(-0.567805F)), all(0.153382F));
  }

  template <std::size_t N>
  HWY_INLINE Values<N> operator()(const Values<N>& from, const Values<N>& to) const {
    if constexpr (N == 4) {
      const Vec cosine = dot(from, to);
      const Vec x = all(1) - hn::Abs(cosine);
      const Vec t =
          hn::MulAdd(hn::MulAdd(pace_[2], x, pace_[1]), x * x, hn::MulAdd(pace_[0], x, t_));
      return normalised(weighted_sum(from, all(1) - t, to, hn::CopySignToAbs(t, cosine)));
    } else {
      return weighted_sum(from, all(1) - t_, to, t_);
    }
  }

 private:
  Vec t_;
  Vec pace_[3];
};

/// `values` after `movement`, which for a rotation acts in the parent's frame.
template <std::size_t N>
HWY_INLINE Values<N> moved(const Values<N>& values, const Values<N>& movement) {
  if constexpr (N == 4) {
    const auto& [x, y, z, w] = movement.parts;
    const Rotations& q = values;
    return {hn::MulAdd(w, q[0], x * q[3]) + hn::MulSub(y, q[2], z * q[1]),
            hn::MulAdd(w, q[1], y * q[3]) + hn::MulSub(z, q[0], x * q[2]),
            hn::MulAdd(w, q[2], z * q[3]) + hn::MulSub(x, q[1], y * q[0]),
            hn::MulSub(w, q[3], x * q[0]) - hn::MulAdd(y, q[1], z * q[2])};
  } else {
    return weighted_sum(values, all(1), movement, all(1));
  }
}

/// The movement that takes `from` to `to`.
template <std::size_t N>
HWY_INLINE Values<N> movement(const Values<N>& from, const Values<N>& to) {
  if constexpr (N == 4) {
    return moved(Rotations{hn::Neg(from[0]), hn::Neg(from[1]), hn::Neg(from[2]), from[3]}, to);
  } else {
    return weighted_sum(to, all(1), from, all(-1));
  }
}

template <std::size_t N>
HWY_INLINE Values<N> no_movement() {
  Values<N> values;
  for (std::size_t i = 0; i < N; ++i) values[i] = all(i == 3 ? 1 : 0);
  return values;
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
