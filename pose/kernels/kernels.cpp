// Highway compiles this file, and the -inl headers, once for each instruction set.

#include "kernels/kernels.hpp"

#include <algorithm>

// Vectors of no fixed size cannot be members of structs; processors that have them use NEON.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "kernels/cut-inl.hpp"
#include "kernels/group-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace segue::HWY_NAMESPACE {

/// Lays a layer over one channel. If `is_laid`, that holds the layer's plays over the rest pose
/// already.
template <std::size_t N>
void lay_channel(const RigData& rig, Channel channel, const Layer& whole, bool is_laid,
                 const LocalPose& poses, Row* work) {
  const auto [pose, lanes] = poses[channel];
  const ChannelLayer layer{rig, channel, lanes, whole};
  if (lanes == 0 || layer.weight == 0) return;
  const std::size_t rows = blocks_for(lanes) * N;
  const Row* below = rig.rest_rows(channel);
  if (!is_laid) {
    if (!whole.cuts.empty()) below = std::copy_backward(pose, pose + rows, work + 8 * rows);
    lay<N>(layer, PlayList{whole.plays}, pose, pose, work);
  }
  for (const Cut& cut : whole.cuts) apply_cut<N>(layer, cut, below, pose, work);
}

HWY_NOINLINE void lay_channels(const RigData& rig, const Layer& layer, bool is_laid,
                               const LocalPose& pose, Row* work) {
  lay_channel<4>(rig, Channel::rotation, layer, is_laid, pose, work);
  lay_channel<3>(rig, Channel::translation, layer, is_laid, pose, work);
  lay_channel<3>(rig, Channel::scale, layer, is_laid, pose, work);
  lay_channel<1>(rig, Channel::morph, layer, is_laid, pose, work);
}

void lay_layer(const RigData& rig, const Layer& layer, const LocalPose& pose, Row* work) {
  if (layer.plays.size() == 1 && layer.cuts.empty()) {
    lay_single(rig, layer, pose);
  } else {
    lay_channels(rig, layer, false, pose, work);
  }
}

/// `pose` holds the layer's plays already.
HWY_NOINLINE void cut_plain_layer(const RigData& rig, Layer layer, const LocalPose& pose,
                                  Row* work) {
  for (const Cut& cut : std::span{layer.cuts}) {
    if (PlainCut plain; plain.start(rig, cut)) {
      plain.finish(rig, cut, pose, work);
    } else {
      layer.cuts = {&cut, 1};
      lay_channels(rig, layer, true, pose, work);
    }
  }
}

HWY_NOINLINE void set_to_rest(const RigData& rig, const LocalPose& pose) {
  for (const Channel channel : all_channels) {
    const auto [rows, lanes] = pose[channel];
    std::copy_n(rig.rest_rows(channel), blocks_for(lanes) * components_of(channel), rows);
  }
}

void lay_mixes(const RigData& rig, const Mix* mixes, std::span<const LocalPose> poses, Row* work) {
  PlainLayer<Play> lowest[group_size];
  bool starts_plainly[group_size];
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const std::span<const Layer> layers = mixes[i].layers;
    starts_plainly[i] = !layers.empty() && is_plain(layers[0]);
    if (starts_plainly[i]) lowest[i].start(rig, layers[0].plays);
  }
  for (std::size_t i = 0; i < poses.size(); ++i) {
    std::span<const Layer> layers = mixes[i].layers;
    if (starts_plainly[i]) {
      lowest[i].finish(rig, poses[i]);
      if (!layers[0].cuts.empty()) cut_plain_layer(rig, layers[0], poses[i], work);
      layers = layers.subspan(1);
    } else {
      set_to_rest(rig, poses[i]);
    }
    for (const Layer& layer : layers) lay_layer(rig, layer, poses[i], work);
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

HWY_EXPORT(lay_layer);
HWY_EXPORT(lay_mixes);
HWY_EXPORT(find_matrices);
HWY_EXPORT(target_name);

void pose_mixes(const RigData& rig, const Mix* mixes, std::span<const LocalPose> poses, Row* work) {
  HWY_DYNAMIC_DISPATCH(lay_mixes)(rig, mixes, poses, work);
}

void lay_over(const RigData& rig, const Layer& layer, const LocalPose& pose, Row* work) {
  HWY_DYNAMIC_DISPATCH(lay_layer)(rig, layer, pose, work);
}

void write_matrices(const RigData& rig, std::span<const LocalPose> poses,
                    const MatrixOutput& output, Row* work) {
  HWY_DYNAMIC_DISPATCH(find_matrices)(rig, poses, output, work);
}

std::string_view chosen_instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace segue
#endif
