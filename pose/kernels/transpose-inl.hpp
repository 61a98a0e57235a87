// Turning vectors across joints into vectors across components or characters.

#if defined(SEGUE_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_TRANSPOSE_INL
#undef SEGUE_TRANSPOSE_INL
#else
#define SEGUE_TRANSPOSE_INL
#endif

#include "kernels/values-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void transpose(Values<1>& /*square*/) {}

#else

/// Transposes each group of four lanes.
HWY_INLINE Values<4> transposed_fours(const Values<4>& v) {
  const Floats d;
  const Vec low_even = hn::InterleaveLower(d, v[0], v[2]);
  const Vec low_odd = hn::InterleaveLower(d, v[1], v[3]);
  const Vec high_even = hn::InterleaveUpper(d, v[0], v[2]);
  const Vec high_odd = hn::InterleaveUpper(d, v[1], v[3]);
  return {hn::InterleaveLower(d, low_even, low_odd), hn::InterleaveUpper(d, low_even, low_odd),
          hn::InterleaveLower(d, high_even, high_odd), hn::InterleaveUpper(d, high_even, high_odd)};
}

/// Transposes as many vectors as each has lanes.
template <std::size_t N>
HWY_INLINE void transpose(Values<N>& v) {
  static_assert(N == vector_lanes);
  const Floats d;
  for (std::size_t i = 0; i < N; i += 4) {
    const Values<4> four = transposed_fours({v[i], v[i + 1], v[i + 2], v[i + 3]});
    for (std::size_t k = 0; k < 4; ++k) v[i + k] = four[k];
  }
  if constexpr (N == 16) {
    for (std::size_t pair = 0; pair < 8; ++pair) {
      const std::size_t i = pair + pair / 4 * 4;
      const Vec even = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(v[i + 4]), v[i]);
      v[i + 4] = hn::OddEvenBlocks(v[i + 4], hn::SwapAdjacentBlocks(v[i]));
      v[i] = even;
    }
  }
  if constexpr (N >= 8) {
    for (std::size_t i = 0; i < N / 2; ++i) {
      const Vec lower = hn::ConcatLowerLower(d, v[i + N / 2], v[i]);
      v[i + N / 2] = hn::ConcatUpperUpper(d, v[i + N / 2], v[i]);
      v[i] = lower;
    }
  }
}

#endif

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
