// Highway compiles this file, and the -inl headers, once for each instruction set.

#include "kernels/kernels.hpp"

// Vectors of no fixed size cannot be members of structs; processors that have them use NEON.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "kernels/cut-inl.hpp"
#include "kernels/matrix-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// Sets `pose` to `layers` laid over `below`, which is `pose` itself or the rest pose.
template <std::size_t N>
HWY_INLINE void lay_channel(const RigData& rig, Channel channel, std::span<const Layer> layers,
                            const Row* below, const ChannelPose& pose, Row* work) {
  const std::size_t rows = pose.blocks * N;
  for (const Layer& whole : layers) {
    const ChannelLayer layer{rig, channel, pose.blocks, whole};
    if (layer.weight == 0) continue;
    if (!whole.cuts.empty() && below == pose.rows) {
      below = std::copy_backward(below, below + rows, work + 8 * rows);
    }
    lay<N>(layer, PlayList{whole.plays}, below, pose.rows, work);
    for (const Cut& cut : whole.cuts) apply_cut<N>(layer, cut, below, pose.rows, work);
    below = pose.rows;
  }
  if (below != pose.rows) std::copy_n(below, rows, pose.rows);
}

void lay_channels(const RigData& rig, std::span<const Layer> layers, bool over_rest,
                  const LocalPose& pose, Row* work) {
  for (const Channel channel : all_channels) {
    const ChannelPose& part = pose[channel];
    if (part.blocks == 0) continue;
    const Row* below = over_rest ? rig.rest_rows(channel) : part.rows;
    if (channel == Channel::rotation) {
      lay_channel<4>(rig, channel, layers, below, part, work);
    } else if (channel == Channel::morph) {
      lay_channel<1>(rig, channel, layers, below, part, work);
    } else {
      lay_channel<3>(rig, channel, layers, below, part, work);
    }
  }
}

void find_matrices(const RigData& rig, const LocalPose& pose, const MatrixOutput& output,
                   Row* work) {
  if (output.by_rows) {
    write_matrices_with(ByRows{output.floats}, rig, pose, output, work);
  } else {
    write_matrices_with(ByColumns{output.floats}, rig, pose, output, work);
  }
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace segue {

HWY_EXPORT(lay_channels);
HWY_EXPORT(find_matrices);
HWY_EXPORT(target_name);

void pose_layers(const RigData& rig, std::span<const Layer> layers, const LocalPose& pose,
                 Row* work) {
  HWY_DYNAMIC_DISPATCH(lay_channels)(rig, layers, true, pose, work);
}

void lay_over(const RigData& rig, const Layer& layer, const LocalPose& pose, Row* work) {
  HWY_DYNAMIC_DISPATCH(lay_channels)(rig, {&layer, 1}, false, pose, work);
}

void write_matrices(const RigData& rig, const LocalPose& pose, const MatrixOutput& output,
                    Row* work) {
  HWY_DYNAMIC_DISPATCH(find_matrices)(rig, pose, output, work);
}

std::string_view chosen_instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace segue
#endif
