#pragma once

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
  std::size_t blocks;  ///< Those after them are at rest, and are not stored.
};

using LocalPose = ByChannel<ChannelPose>;

/// The scratch rows that the kernels need, for each block.
inline constexpr std::size_t work_rows_per_block = 32;

/// Where matrices go, and which.
struct MatrixOutput {
  float* floats;
  bool by_rows;        ///< 3x4 by rows, rather than 4x4 by columns.
  std::size_t joints;  ///< How many joints to find matrices for.
  const RawSkin* skin = nullptr;
  const Row* inverse_binds = nullptr;
};

/// Sets each channel of `pose` to `layers` laid over the rest pose.
void pose_layers(const RigData& rig, std::span<const Layer> layers, const LocalPose& pose,
                 Row* work);

/// Lays `layer` over what `pose` holds.
void lay_over(const RigData& rig, const Layer& layer, const LocalPose& pose, Row* work);

void write_matrices(const RigData& rig, const LocalPose& pose, const MatrixOutput& output,
                    Row* work);

[[nodiscard]] std::string_view chosen_instruction_set();

}  // namespace segue
