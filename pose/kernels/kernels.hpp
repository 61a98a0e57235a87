#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

#include <segue/graph/mix.hpp>

#include "rig_data.hpp"

// The vector code, behind a choice of instruction set. It checks nothing.

namespace segue {

/// One channel of a pose, in the layout of `set_lane`.
struct ChannelPose {
  Row* rows;
  std::size_t lanes;  ///< The joints or morphs after them are at rest, and are not stored.
};

using LocalPose = ByChannel<ChannelPose>;

/// How many characters' matrices are found together, one in each lane.
inline constexpr std::size_t group_size = block_lanes;

/// Of all channels together.
inline constexpr std::size_t rows_per_block = 4 + 3 + 3 + 1;

/// The scratch rows that the kernels need for one character or a group: for a cut, four poses of
/// all channels or eight of one; or later the matrices.
constexpr std::size_t work_rows(std::size_t lanes, std::size_t characters) {
  return std::max(4 * rows_per_block * blocks_for(lanes) + 1,
                  characters == 1 ? 0 : 12 * (lanes + 1) + 10 * block_lanes);
}

/// Where matrices go, and which.
struct MatrixOutput {
  float* floats;
  bool by_rows;        ///< 3x4 by rows, rather than 4x4 by columns.
  std::size_t joints;  ///< How many joints to find matrices for.
  std::size_t stride;  ///< Floats from one character's matrices to the next one's.
  const RawSkin* skin = nullptr;
  const Row* inverse_binds = nullptr;
};

/// Sets each of up to `group_size` poses to its mix.
void pose_mixes(const RigData& rig, const Mix* mixes, std::span<const LocalPose> poses, Row* work);

/// Lays `layer` over what `pose` holds.
void lay_over(const RigData& rig, const Layer& layer, const LocalPose& pose, Row* work);

/// For one pose, or `group_size` of them.
void write_matrices(const RigData& rig, std::span<const LocalPose> poses,
                    const MatrixOutput& output, Row* work);

[[nodiscard]] std::string_view chosen_instruction_set();

}  // namespace segue
