// Highway compiles this file, and the -inl headers, once for each instruction set.

#include "kernels/kernels.hpp"

#include <utility>

// Vectors of no fixed size cannot be members of structs; processors that have them use NEON.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "kernels/cut-inl.hpp"
#include "kernels/group-inl.hpp"
#include "kernels/plain-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// Lays `layers` over `below`, which is `pose` itself or the rest pose. If `first_is_laid`, `pose`
/// holds the first of them already, but for its cuts.
template <std::size_t N>
void lay_channel(const RigData& rig, Channel channel, std::span<const Layer> layers,
                 bool first_is_laid, const Row* below, const ChannelPose& pose, Row* work) {
  const std::size_t rows = blocks_for(pose.lanes) * N;
  for (const Layer& whole : layers) {
    const ChannelLayer layer{rig, channel, pose.lanes, whole};
    if (layer.weight == 0) continue;
    if (!whole.cuts.empty() && below == pose.rows) {
      below = std::copy_backward(below, below + rows, work + 8 * rows);
    }
    if (!std::exchange(first_is_laid, false)) {
      lay<N>(layer, PlayList{whole.plays}, below, pose.rows, work);
    }
    for (const Cut& cut : whole.cuts) apply_cut<N>(layer, cut, below, pose.rows, work);
    below = pose.rows;
  }
  if (below != pose.rows) std::copy_n(below, rows, pose.rows);
}

HWY_NOINLINE void lay_channels(const RigData& rig, std::span<const Layer> layers, bool over_rest,
                               bool starts_plainly, const LocalPose& pose, Row* work) {
  for (const Channel channel : all_channels) {
    const ChannelPose& part = pose[channel];
    if (part.lanes == 0) continue;
    const Row* below = over_rest ? rig.rest_rows(channel) : part.rows;
    if (channel == Channel::rotation) {
      lay_channel<4>(rig, channel, layers, starts_plainly, below, part, work);
    } else if (channel == Channel::morph) {
      lay_channel<1>(rig, channel, layers, starts_plainly, below, part, work);
    } else {
      lay_channel<3>(rig, channel, layers, starts_plainly, below, part, work);
    }
  }
}

void lay_mixes(const RigData& rig, const Mix* mixes, std::span<const LocalPose> poses, Row* work) {
  PlainLayer lowest[group_size];
  bool starts_plainly[group_size];
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const std::span<const Layer> layers = mixes[i].layers;
    starts_plainly[i] = !layers.empty() && is_plain(layers[0]);
    if (starts_plainly[i]) lowest[i].start(rig, layers[0].plays);
  }
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const std::span<const Layer> layers = mixes[i].layers;
    if (starts_plainly[i]) lowest[i].finish(rig, poses[i]);
    if (starts_plainly[i] && layers.size() == 1 && layers[0].cuts.empty()) continue;
    lay_channels(rig, layers, true, starts_plainly[i], poses[i], work);
  }
}

void find_matrices(const RigData& rig, std::span<const LocalPose> poses, const MatrixOutput& output,
                   Row* work) {
  if (poses.size() == 1) {
    (output.by_rows ? write_one<ByRows> : write_one<ByColumns>)(rig, poses[0], output, work);
  } else {
    (output.by_rows ? write_group<ByRows> : write_group<ByColumns>)(rig, poses, output, work);
  }
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace segue::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace segue {

HWY_EXPORT(lay_channels);
HWY_EXPORT(lay_mixes);
HWY_EXPORT(find_matrices);
HWY_EXPORT(target_name);

void pose_mixes(const RigData& rig, const Mix* mixes, std::span<const LocalPose> poses, Row* work) {
  HWY_DYNAMIC_DISPATCH(lay_mixes)(rig, mixes, poses, work);
}

void lay_over(const RigData& rig, const Layer& layer, const LocalPose& pose, Row* work) {
  HWY_DYNAMIC_DISPATCH(lay_channels)(rig, {&layer, 1}, false, false, pose, work);
}

void write_matrices(const RigData& rig, std::span<const LocalPose> poses,
                    const MatrixOutput& output, Row* work) {
  HWY_DYNAMIC_DISPATCH(find_matrices)(rig, poses, output, work);
}

std::string_view chosen_instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace segue
#endif
