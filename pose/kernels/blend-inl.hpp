// Blending two values, and for rotations along the arc between them.

#if defined(SEGUE_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_BLEND_INL
#undef SEGUE_BLEND_INL
#else
#define SEGUE_BLEND_INL
#endif

#include <array>

#include "kernels/values-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

// At a share t of an arc of angle a, its far end weighs sin(t·a) / sin(a). With x = 1 - cos(a),
// that is close to t + k1·x + k2·x² + k3·x³ + k4·x⁴, where each k is t·(1 - t²) times a quadratic
// in t². These are the quadratics, from a minimax fit. A blend's angle is off by at most 0.0001
// radians, at half a turn, and its length by 0.0004.
inline constexpr std::array<std::array<float, 3>, 4> arc_fit{
    {{0.3326181F, -0.0012961F, 0.0073558F},
     {0.1381099F, 0.0011274F, -0.1102789F},
     {0.0322575F, -0.1033273F, 0.269779F},
     {0.0667811F, 0.0301862F, -0.1662357F}}};

/// One of those terms times `scale`, plus `extra`.
HWY_INLINE Vec arc_term(Vec t, const Values<3>& quadratic, Vec scale, Vec extra) {
  const Vec tt = t * t;
  const Vec fit = hn::MulAdd(hn::MulAdd(quadratic[2], tt, quadratic[1]), tt, quadratic[0]);
  return hn::MulAdd(hn::NegMulAdd(t * scale, tt, t * scale), fit, extra);
}

/// A share of the way from one value to another that is the same in all lanes.
class Share {
 public:
  Share() = default;
  HWY_INLINE explicit Share(float t) { set(t, 1); }

  /// Rotations that it blends are `length` long, and come out at unit length.
  HWY_INLINE void set(float t, float length) {
    ends_ = {1 - t, t};
    // The eight terms and both shares are worked out side by side.
    for (std::size_t lane = 0; lane < 10; lane += vector_lanes) {
      const Place at{0, lane};
      const Vec share = hn::MulAdd(all(t), load<1>(&slope, at)[0], load<1>(&offset, at)[0]);
      const Vec scale = all(1 / length);
      const Vec weight = arc_term(share, load<3>(fit.data(), at), scale,
                                  share * scale * load<1>(&is_share, at)[0]);
      hn::Store(weight, Floats{}, &terms_.lanes[lane]);
    }
  }

  [[nodiscard]] HWY_INLINE Vec weight(std::size_t end) const { return all(ends_[end]); }
  /// Term 0 is the share itself.
  [[nodiscard]] HWY_INLINE Vec term(std::size_t end, std::size_t power) const {
    return all(terms_.lanes[5 * end + power]);
  }

 private:
  static constexpr Row slope{{-1, -1, -1, -1, -1, 1, 1, 1, 1, 1}};
  static constexpr Row offset{{1, 1, 1, 1, 1}};
  static constexpr Row is_share{{1, 0, 0, 0, 0, 1}};
  static constexpr std::array<Row, 3> fit = [] {
    std::array<Row, 3> rows{};
    for (std::size_t part = 0; part < 3; ++part) {
      for (std::size_t k = 0; k < 4; ++k) {
        rows[part].lanes[1 + k] = rows[part].lanes[6 + k] = arc_fit[k][part];
      }
    }
    return rows;
  }();

  Row terms_;
  std::array<float, 2> ends_;
};

/// A share of its own in each lane.
class Shares {
 public:
  HWY_INLINE explicit Shares(Vec t) : ends_{all(1) - t, t} {}

  [[nodiscard]] HWY_INLINE Vec weight(std::size_t end) const { return ends_[end]; }
  [[nodiscard]] HWY_INLINE Vec term(std::size_t end, std::size_t power) const {
    if (power == 0) return ends_[end];
    const auto& [constant, linear, square] = arc_fit[power - 1];
    return arc_term(ends_[end], {all(constant), all(linear), all(square)}, all(1), all(0));
  }

 private:
  Values<2> ends_;
};

template <class AnyShare>
HWY_INLINE Vec arc_weight(const AnyShare& share, std::size_t end, Vec x) {
  const Vec xx = x * x;
  const Vec high =
      hn::MulAdd(share.term(end, 4), xx, hn::MulAdd(share.term(end, 3), x, share.term(end, 2)));
  return hn::MulAdd(high, xx, hn::MulAdd(share.term(end, 1), x, share.term(end, 0)));
}

/// Rotations take the short arc.
template <std::size_t N, class AnyShare>
HWY_INLINE Values<N> blend(const Values<N>& from, const Values<N>& to, const AnyShare& share) {
  if constexpr (N == 4) {
    const Vec cosine = dot(from, to);
    const Vec x = all(1) - hn::Abs(cosine);
    const Vec sign = hn::And(cosine, hn::SignBit(Floats{}));
    return weighted_sum(from, arc_weight(share, 0, x), to, hn::Xor(arc_weight(share, 1, x), sign));
  } else {
    return weighted_sum(from, share.weight(0), to, share.weight(1));
  }
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
