// Matrices for a group of characters, one in each lane. No joint then waits for another in its
// vector, and the arithmetic, and so each bit of the result, is that of a character alone.

#if defined(SEGUE_GROUP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SEGUE_GROUP_INL
#undef SEGUE_GROUP_INL
#else
#define SEGUE_GROUP_INL
#endif

#include <algorithm>

#include <hwy/cache_control.h>

#include "kernels/matrix-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// Where the values across the characters with a given index lie. Narrow vectors share rows.
constexpr Place slot_place(std::size_t index) { return place_of(index * vector_lanes); }

/// One channel of a vector's worth of joints, with a vector across the characters for each.
template <std::size_t N>
class Across {
 public:
  /// Keeps up to `N * vector_lanes` rows in `room`.
  HWY_INLINE Across(const RigData& rig, const LocalPose* poses, Channel channel, Place at,
                    Row* room)
      : rest_{rig.rest_rows(channel) + at.block * N}, lane_{at.lane}, joints_{room} {
    const Row* rows[vector_lanes];
    for (std::size_t character = 0; character < vector_lanes; ++character) {
      rows[character] = rows_for(rig, poses[character], channel, at) + at.block * N;
      moves |= rows[character] != rest_;
    }
    if (!moves) return;
    for (std::size_t part = 0; part < N; ++part) {
      Values<vector_lanes> square;
      for (std::size_t character = 0; character < vector_lanes; ++character) {
        square[character] = hn::Load(Floats{}, &rows[character][part].lanes[at.lane]);
      }
      transpose(square);
      for (std::size_t joint = 0; joint < vector_lanes; ++joint) {
        const Place to = slot_place(joint);
        hn::Store(square[joint], Floats{}, &joints_[to.block * N + part].lanes[to.lane]);
      }
    }
  }

  HWY_INLINE Values<N> operator[](std::size_t joint) const {
    if (moves) return load<N>(joints_, slot_place(joint));
    Values<N> values;
    for (std::size_t part = 0; part < N; ++part) {
      values[part] = all(rest_[part].lanes[lane_ + joint]);
    }
    return values;
  }

  bool moves = false;

 private:
  const Row* rest_;
  std::size_t lane_;
  Row* joints_;
};

HWY_INLINE Affine product(const Affine& a, const Affine& b) {
  Affine c;
  for (std::size_t row = 0; row < 12; row += 4) {
    for (std::size_t column = 0; column < 4; ++column) {
      c[row + column] = hn::MulAdd(a[row], b[column], column == 3 ? a[row + 3] : all(0)) +
                        hn::MulAdd(a[row + 1], b[4 + column], a[row + 2] * b[8 + column]);
    }
  }
  return c;
}

HWY_INLINE Affine in_all_lanes(const Row& matrix) {
  Affine spread;
  for (std::size_t i = 0; i < 12; ++i) spread[i] = all(matrix.lanes[i]);
  return spread;
}

/// Writes each lane's matrix number `index`, `stride` floats after the one before.
template <class Format>
HWY_INLINE void scatter(const Affine& matrix, float* floats, std::size_t index,
                        std::size_t stride) {
  // The processor cannot follow this many streams, so the next characters' part is fetched for it.
  constexpr std::size_t bytes = vector_lanes * Format::floats * sizeof(float);
  const auto ahead =
      reinterpret_cast<std::uintptr_t>(floats + vector_lanes * stride) + index * bytes;
  for (std::size_t i = 0; i < bytes; i += 64) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the buffer, where no pointer may.
    hwy::Prefetch(reinterpret_cast<const float*>(ahead + i));
  }
  float* to = floats + index * Format::floats;
  HWY_UNROLL(16)
  for (std::size_t first = 0; first < Format::floats; first += vector_lanes) {
    Values<vector_lanes> square;
    for (std::size_t i = 0; i < vector_lanes; ++i) {
      const std::size_t entry = Format::entry(first + i);
      square[i] = entry < 12 ? matrix[entry] : all(identity.lanes[entry]);
    }
    transpose(square);
    float* place = to + first;
    for (std::size_t character = 0; character < vector_lanes; ++character, place += stride) {
      store_part(square[character], Format::floats - first, place);
    }
  }
}

/// Writes each joint's matrices as `Format`, or with `Nowhere` leaves them in slot 1 + joint of
/// `model`.
template <class Format>
HWY_NOINLINE void descend_across(const RigData& rig, const LocalPose* poses,
                                 const MatrixOutput& output, Row* model) {
  const std::size_t joints = output.joints;
  const std::size_t stride = output.stride;
  float* const floats = output.floats;
  constexpr bool keeps_all = Format::floats == 0;
  store(in_all_lanes(identity), model, slot_place(0));
  Row* room = model + 12 * (1 + joints);
  for (std::size_t first = 0; first < joints; first += vector_lanes) {
    const Place at = place_of(first);
    const Across<4> rotations{rig, poses, Channel::rotation, at, room};
    const Across<3> translations{rig, poses, Channel::translation, at, room + 4 * vector_lanes};
    const Across<3> scales{rig, poses, Channel::scale, at, room + 7 * vector_lanes};
    const bool is_scaled = scales.moves || rig.rests_scaled;
    for (std::size_t i = 0; i < std::min(vector_lanes, joints - first); ++i) {
      Affine local = to_affine(rotations[i], translations[i]);
      if (is_scaled) scale_axes(local, scales[i]);
      const std::size_t joint = first + i;
      const JointSlots slots =
          keeps_all ? JointSlots{rig.parent_rows[joint], static_cast<std::uint32_t>(joint + 1)}
                    : rig.slots[joint];
      const Affine matrix = product(load<12>(model, slot_place(slots.parent)), local);
      if (slots.own != 0) store(matrix, model, slot_place(slots.own));
      if constexpr (!keeps_all) scatter<Format>(matrix, floats, joint, stride);
    }
  }
}

template <class Format>
void write_group(const RigData& rig, std::span<const LocalPose> poses, MatrixOutput output,
                 Row* model) {
  for (std::size_t first = 0; first < poses.size(); first += vector_lanes) {
    if (output.skin == nullptr) {
      descend_across<Format>(rig, &poses[first], output, model);
    } else {
      descend_across<Nowhere>(rig, &poses[first], output, model);
      for (std::size_t i = 0; i < output.skin->joints.size(); ++i) {
        scatter<Format>(product(load<12>(model, slot_place(1 + output.skin->joints[i])),
                                in_all_lanes(output.inverse_binds[i])),
                        output.floats, i, output.stride);
      }
    }
    output.floats += vector_lanes * output.stride;
  }
}

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
