// From a local pose to matrices. Until it is written out, a matrix is held by rows.

#if defined(SEGUE_MATRIX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_MATRIX_INL
#undef SEGUE_MATRIX_INL
#else
#define SEGUE_MATRIX_INL
#endif

#include <algorithm>

#include "kernels/kernels.hpp"
#include "kernels/values-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

inline constexpr Row identity{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

/// One matrix across as many vectors as it fills.
using Matrix = Values<16 / vector_lanes>;

/// The upper three rows of the local matrices of a block.
struct LocalMatrices {
  alignas(64) float floats[3 * 4 * block_lanes];

  /// Row r of a joint lies r times this after its first.
  static constexpr std::size_t row_stride = 4 * block_lanes;

  /// Where `store_rows` puts a joint's first row.
  static constexpr std::size_t offset_of(std::size_t lane) {
    if (vector_lanes == 1) return 4 * lane;
    const std::size_t in_vector = lane % vector_lanes;
    return 4 * (lane - in_vector) + in_vector % 4 * vector_lanes + in_vector / 4 * 4;
  }
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void store_rows(const Values<4>& columns, float* to) {
  for (std::size_t i = 0; i < 4; ++i) hn::Store(columns[i], Floats{}, to + i);
}

HWY_INLINE Matrix multiply(const Row& left, const float* right, std::size_t row_stride) {
  Matrix product;
  for (std::size_t i = 0; i < 16; ++i) {
    const float* row = &left.lanes[i / 4 * 4];
    const float* column = right + i % 4;
    product[i] = all(row[0] * column[0] + row[1] * column[row_stride] +
                     row[2] * column[2 * row_stride] + (i % 4 == 3 ? row[3] : 0));
  }
  return product;
}

HWY_INLINE Matrix transposed(const Matrix& rows) {
  Matrix columns;
  for (std::size_t i = 0; i < 16; ++i) columns[i] = rows[i % 4 * 4 + i / 4];
  return columns;
}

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

/// Stores one row of each joint's matrix as four floats side by side.
HWY_INLINE void store_rows(const Values<4>& columns, float* to) {
  const Values<4> rows = transposed_fours(columns);
  for (std::size_t i = 0; i < 4; ++i) hn::Store(rows[i], Floats{}, to + i * vector_lanes);
}

/// `left` times the affine matrix whose upper rows start at `right`.
HWY_INLINE Matrix multiply(const Row& left, const float* right, std::size_t row_stride) {
  const Floats d;
  const Vec x = hn::LoadDup128(d, right);
  const Vec y = hn::LoadDup128(d, right + row_stride);
  const Vec z = hn::LoadDup128(d, right + 2 * row_stride);
  const Vec w = hn::LoadDup128(d, &identity.lanes[12]);
  Matrix product;
  for (std::size_t i = 0; i < 16 / vector_lanes; ++i) {
    const Vec rows = hn::Load(d, &left.lanes[i * vector_lanes]);
    product[i] = hn::MulAdd(hn::Broadcast<0>(rows), x, rows * w) +
                 hn::MulAdd(hn::Broadcast<1>(rows), y, hn::Broadcast<2>(rows) * z);
  }
  return product;
}

template <std::size_t Vectors>
HWY_INLINE Values<Vectors> transposed(const Values<Vectors>& rows) {
  const Floats d;
  if constexpr (Vectors == 1) {
    alignas(64) static constexpr std::int32_t order[]{0, 4, 8,  12, 1, 5, 9,  13,
                                                      2, 6, 10, 14, 3, 7, 11, 15};
    return {hn::TableLookupLanes(rows[0], hn::SetTableIndices(d, order))};
  } else if constexpr (Vectors == 2) {
    alignas(64) static constexpr std::int32_t order[16]{0, 4, 1, 5, 2, 6, 3, 7};
    const auto indices = hn::SetTableIndices(d, order);
    return {hn::TableLookupLanes(hn::InterleaveLower(d, rows[0], rows[1]), indices),
            hn::TableLookupLanes(hn::InterleaveUpper(d, rows[0], rows[1]), indices)};
  } else {
    return transposed_fours(rows);
  }
}

#endif

HWY_INLINE void store_matrix(const Matrix& matrix, float* to) {
  for (std::size_t i = 0; i < 16 / vector_lanes; ++i) {
    hn::StoreU(matrix[i], Floats{}, to + i * vector_lanes);
  }
}

// Each of these writes the matrix with the given index into the caller's buffer.

struct ByColumns {
  float* floats;

  HWY_INLINE void operator()(std::size_t index, const Matrix& matrix) const {
    store_matrix(transposed(matrix), floats + 16 * index);
  }
};

struct ByRows {
  float* floats;

  HWY_INLINE void operator()(std::size_t index, const Matrix& matrix) const {
    Row whole;
    store_matrix(matrix, whole.lanes.data());
    hwy::CopyBytes<12 * sizeof(float)>(whole.lanes.data(), floats + 12 * index);
  }
};

struct Nowhere {
  HWY_INLINE void operator()(std::size_t /*index*/, const Matrix& /*matrix*/) const {}
};

HWY_INLINE const Row* rows_of(const RigData& rig, const LocalPose& pose, Channel channel,
                              std::size_t block) {
  return block < pose[channel].blocks ? pose[channel].rows : rig.rest_rows(channel);
}

HWY_INLINE void find_local_matrices(const RigData& rig, const LocalPose& pose, Place at,
                                    LocalMatrices& local) {
  const Rotations q = load<4>(rows_of(rig, pose, Channel::rotation, at.block), at);
  const Values<3> t = load<3>(rows_of(rig, pose, Channel::translation, at.block), at);
  const Values<3> s = load<3>(rows_of(rig, pose, Channel::scale, at.block), at);
  const auto& [x, y, z, w] = q.parts;
  // 2 / |q|², for a length within 0.0001 of 1.
  const Vec two = hn::NegMulAdd(all(2), dot(q, q), all(4));
  const Vec x2 = x * two;
  const Vec y2 = y * two;
  const Vec z2 = z * two;
  const Vec wx = w * x2;
  const Vec wy = w * y2;
  const Vec wz = w * z2;
  const Vec less_xx = hn::NegMulAdd(x, x2, all(1));
  const Vec less_yy = hn::NegMulAdd(y, y2, all(1));
  const Values<3> rows[3]{
      {hn::NegMulAdd(z, z2, less_yy), hn::MulSub(x, y2, wz), hn::MulAdd(x, z2, wy)},
      {hn::MulAdd(x, y2, wz), hn::NegMulAdd(z, z2, less_xx), hn::MulSub(y, z2, wx)},
      {hn::MulSub(x, z2, wy), hn::MulAdd(y, z2, wx), hn::NegMulAdd(y, y2, less_xx)}};
  for (std::size_t r = 0; r < 3; ++r) {
    store_rows({rows[r][0] * s[0], rows[r][1] * s[1], rows[r][2] * s[2], t[r]},
               &local.floats[r * LocalMatrices::row_stride + 4 * at.lane]);
  }
}

/// Sets `model[1 + joint]` for the first `joints` joints, and hands each matrix to `write`.
template <class Write>
HWY_NOINLINE void descend(const RigData& rig, const LocalPose& pose, std::size_t joints, Row* model,
                          Write write) {
  const std::uint32_t* parents = rig.parent_rows.data();
  model[0] = identity;
  LocalMatrices local;
  for (std::size_t first = 0; first < joints; first += block_lanes) {
    const std::size_t count = std::min(block_lanes, joints - first);
    for (std::size_t lane = 0; lane < count; lane += vector_lanes) {
      find_local_matrices(rig, pose, {first / block_lanes, lane}, local);
    }
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      if (lane == count) break;
      const Matrix matrix =
          multiply(model[parents[first + lane]], &local.floats[LocalMatrices::offset_of(lane)],
                   LocalMatrices::row_stride);
      store_matrix(matrix, model[1 + first + lane].lanes.data());
      write(first + lane, matrix);
    }
  }
}

template <class Write>
HWY_INLINE void write_matrices_with(Write write, const RigData& rig, const LocalPose& pose,
                                    const MatrixOutput& output, Row* model) {
  if (output.skin == nullptr) {
    descend(rig, pose, output.joints, model, write);
    return;
  }
  descend(rig, pose, output.joints, model, Nowhere{});
  const std::span<const int> joints = output.skin->joints;
  const Row* binds = output.inverse_binds;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    write(i, multiply(model[1 + joints[i]], binds[i].lanes.data(), 4));
  }
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
