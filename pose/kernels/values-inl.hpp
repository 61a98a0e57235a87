// A channel's values across one vector of joints, and their arithmetic.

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

  Values() = default;
  template <class... Rest>
  HWY_INLINE Values(Vec first, Rest... rest) : parts{first, rest...} {}
  // Copied as a whole, these would go through memory rather than registers.
  HWY_INLINE Values(const Values& other) { *this = other; }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): copying each part to itself is harmless.
  HWY_INLINE Values& operator=(const Values& other) {
    for (std::size_t i = 0; i < N; ++i) parts[i] = other.parts[i];
    return *this;
  }

  HWY_INLINE Vec& operator[](std::size_t part) { return parts[part]; }
  HWY_INLINE const Vec& operator[](std::size_t part) const { return parts[part]; }
};
using Rotations = Values<4>;

/// Where one vector lies in a channel.
struct Place {
  std::size_t block;
  std::size_t lane;  ///< Within the block.

  [[nodiscard]] constexpr std::size_t first() const { return block * block_lanes + lane; }
};

constexpr Place place_of(std::size_t first_lane) {
  return {first_lane / block_lanes, vector_lanes == block_lanes ? 0 : first_lane % block_lanes};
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
HWY_INLINE void set_where(Mask mask, Values<N>& values, const Values<N>& to) {
  for (std::size_t i = 0; i < N; ++i) values[i] = hn::IfThenElse(mask, to[i], values[i]);
}

template <std::size_t N>
HWY_INLINE Values<N> scaled(const Values<N>& values, Vec factor) {
  Values<N> product;
  for (std::size_t i = 0; i < N; ++i) product[i] = values[i] * factor;
  return product;
}

template <std::size_t N>
HWY_INLINE Values<N> weighted_sum(const Values<N>& a, Vec a_weight, const Values<N>& b,
                                  Vec b_weight) {
  Values<N> sum;
  for (std::size_t i = 0; i < N; ++i) sum[i] = hn::MulAdd(b[i], b_weight, a[i] * a_weight);
  return sum;
}

HWY_INLINE Vec dot(const Rotations& a, const Rotations& b) {
  return hn::MulAdd(a[0], b[0], a[1] * b[1]) + hn::MulAdd(a[2], b[2], a[3] * b[3]);
}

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
