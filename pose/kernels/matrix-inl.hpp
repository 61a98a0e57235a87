// From a local pose to matrices. Until it is written out, a matrix is held by rows.

#if defined(SEGUE_MATRIX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_MATRIX_INL
#undef SEGUE_MATRIX_INL
#else
#define SEGUE_MATRIX_INL
#endif

#include <algorithm>

#include "kernels/kernels.hpp"
#include "kernels/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

inline constexpr Row identity{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

/// One matrix across as many vectors as it fills.
using Matrix = Values<16 / vector_lanes>;

/// The upper three rows of the local matrices of a block.
struct LocalMatrices {
  alignas(64) float floats[12 * block_lanes];

  /// Row r of a joint lies r times this after its first.
  static constexpr std::size_t row_stride = 4 * block_lanes;

  /// Where `store_rows` puts each joint's first row.
  static constexpr auto offsets = [] {
    std::array<std::size_t, block_lanes> each{};
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      const std::size_t in_vector = lane % vector_lanes;
      each[lane] = 4 * (lane - in_vector) + in_vector % 4 * vector_lanes + in_vector / 4 * 4;
    }
    return each;
  }();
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
    product[i] = all((row[0] * column[0] + (i % 4 == 3 ? row[3] : 0)) +
                     (row[1] * column[row_stride] + row[2] * column[2 * row_stride]));
  }
  return product;
}

HWY_INLINE Matrix by_columns(const Matrix& rows) {
  Matrix columns;
  for (std::size_t i = 0; i < 16; ++i) columns[i] = rows[i % 4 * 4 + i / 4];
  return columns;
}

#else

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
  alignas(16) static constexpr std::int32_t last_lane[]{0, 0, 0, -1};
  const Vec w = hn::BitCast(d, hn::LoadDup128(Ints{}, last_lane));
  Matrix product;
  for (std::size_t i = 0; i < 16 / vector_lanes; ++i) {
    const Vec rows = hn::Load(d, &left.lanes[i * vector_lanes]);
    product[i] = hn::MulAdd(hn::Broadcast<0>(rows), x, hn::And(rows, w)) +
                 hn::MulAdd(hn::Broadcast<1>(rows), y, hn::Broadcast<2>(rows) * z);
  }
  return product;
}

template <std::size_t Vectors>
HWY_INLINE Values<Vectors> by_columns(const Values<Vectors>& rows) {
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

/// Stores a vector, or if there is not the `room`, the groups of four lanes that fit.
template <class V>
HWY_INLINE void store_part(V vector, std::size_t room, float* to) {
  const hn::DFromV<V> d;
  if (room >= vector_lanes) {
    hn::StoreU(vector, d, to);
    return;
  }
  if constexpr (hn::MaxLanes(d) == 16) {
    hn::BlendedStore(vector, hn::FirstN(d, room), d, to);
  }
  if constexpr (hn::MaxLanes(d) == 8) {
    hn::StoreU(hn::LowerHalf(vector), hn::Half<hn::DFromV<V>>{}, to);
  }
}

// Each of these writes a matrix into the caller's buffer.

struct ByColumns {
  static constexpr std::size_t floats = 16;
  /// Which entry of a matrix, counted along its rows, a float is.
  static constexpr std::size_t entry(std::size_t index) { return index % 4 * 4 + index / 4; }

  HWY_INLINE static void write(const Matrix& matrix, float* to) {
    store_matrix(by_columns(matrix), to);
  }
};

struct ByRows {
  static constexpr std::size_t floats = 12;
  static constexpr std::size_t entry(std::size_t index) { return index; }

  HWY_INLINE static void write(const Matrix& matrix, float* to) {
    for (std::size_t first = 0; first < floats; first += vector_lanes) {
      store_part(matrix[first / vector_lanes], floats - first, to + first);
    }
  }
};

struct Nowhere {
  static constexpr std::size_t floats = 0;

  HWY_INLINE static void write(const Matrix& /*matrix*/, float* /*to*/) {}
};

/// The rows that hold the vector at `at`.
HWY_INLINE const Row* rows_for(const RigData& rig, const LocalPose& pose, Channel channel,
                               Place at) {
  return at.first() < pose[channel].lanes ? pose[channel].rows : rig.rest_rows(channel);
}

/// The upper three rows of a matrix in each lane, row by row.
using Affine = Values<12>;

HWY_INLINE Affine to_affine(const Rotations& q, const Values<3>& t) {
  const auto& [x, y, z, w] = q.parts;
  // 2 / |q|², for a length within 0.001 of 1.
  const Vec two = hn::NegMulAdd(all(2), dot(q, q), all(4));
  const Vec x2 = x * two;
  const Vec y2 = y * two;
  const Vec z2 = z * two;
  const Vec wx = w * x2;
  const Vec wy = w * y2;
  const Vec wz = w * z2;
  const Vec less_xx = hn::NegMulAdd(x, x2, all(1));
  const Vec less_yy = hn::NegMulAdd(y, y2, all(1));
  return {hn::NegMulAdd(z, z2, less_yy), hn::MulSub(x, y2, wz),
          hn::MulAdd(x, z2, wy),         t[0],
          hn::MulAdd(x, y2, wz),         hn::NegMulAdd(z, z2, less_xx),
          hn::MulSub(y, z2, wx),         t[1],
          hn::MulSub(x, z2, wy),         hn::MulAdd(y, z2, wx),
          hn::NegMulAdd(y, y2, less_xx), t[2]};
}

HWY_INLINE void scale_axes(Affine& matrix, const Values<3>& scale) {
  for (std::size_t row = 0; row < 12; row += 4) {
    for (std::size_t axis = 0; axis < 3; ++axis) matrix[row + axis] *= scale[axis];
  }
}

HWY_INLINE void find_local_matrices(const RigData& rig, const LocalPose& pose, Place at,
                                    LocalMatrices& local) {
  Affine m = to_affine(load<4>(rows_for(rig, pose, Channel::rotation, at), at),
                       load<3>(rows_for(rig, pose, Channel::translation, at), at));
  if (rig.rests_scaled || at.first() < pose[Channel::scale].lanes) {
    scale_axes(m, load<3>(rows_for(rig, pose, Channel::scale, at), at));
  }
  for (std::size_t r = 0; r < 3; ++r) {
    store_rows({m[4 * r], m[4 * r + 1], m[4 * r + 2], m[4 * r + 3]},
               &local.floats[r * LocalMatrices::row_stride + 4 * at.lane]);
  }
}

/// Sets `model[1 + joint]` for each joint, and writes each matrix as `Format`.
template <class Format>
HWY_NOINLINE void descend(const RigData& rig, const LocalPose& pose, std::size_t joints, Row* model,
                          float* floats) {
  // Local matrices do not wait for each other, so they are all found first, and lie after `model`.
  auto* locals = reinterpret_cast<LocalMatrices*>(model + 1 + joints);
  for (std::size_t first = 0; first < joints; first += vector_lanes) {
    find_local_matrices(rig, pose, place_of(first), locals[first / block_lanes]);
  }
  const std::uint32_t* parents = rig.parent_rows.data();
  model[0] = identity;
  for (std::size_t first = 0; first < joints; first += block_lanes, ++locals) {
    HWY_UNROLL(16)
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      const std::size_t joint = first + lane;
      if (joint == joints) break;
      const Matrix matrix =
          multiply(model[parents[joint]], &locals->floats[LocalMatrices::offsets[lane]],
                   LocalMatrices::row_stride);
      store_matrix(matrix, model[1 + joint].lanes.data());
      Format::write(matrix, floats + joint * Format::floats);
    }
  }
}

template <class Format>
void write_one(const RigData& rig, const LocalPose& pose, const MatrixOutput& output, Row* model) {
  float* floats = output.floats;
  if (output.skin == nullptr) {
    descend<Format>(rig, pose, output.joints, model, floats);
    return;
  }
  descend<Nowhere>(rig, pose, output.joints, model, floats);
  const Row* bind = output.inverse_binds;
  for (const int joint : output.skin->joints) {
    Format::write(multiply(model[1 + joint], bind++->lanes.data(), 4), floats);
    floats += Format::floats;
  }
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
