#include "clips.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "accessors.hpp"
#include "item.hpp"

namespace segue::gltf {
namespace {

std::optional<Channel> channel_of(const ChannelSource& source) {
  if (!source.node) return std::nullopt;
  if (source.path == "translation") return Channel::translation;
  if (source.path == "rotation") return Channel::rotation;
  if (source.path == "scale") return Channel::scale;
  if (source.path == "weights") return Channel::morph;
  return std::nullopt;
}

Interpolation interpolation_of(const ChannelSource& source) {
  if (source.interpolation == "LINEAR") return Interpolation::linear;
  if (source.interpolation == "STEP") return Interpolation::step;
  if (source.interpolation == "CUBICSPLINE") return Interpolation::cubic;
  refuse("the interpolation \"{}\" is unknown", source.interpolation);
}

/// The joints or morphs that one channel of the file drives.
struct Targets {
  int first = 0;
  std::size_t count = 1;
};

Targets targets_of(int node, Channel channel, const RawAsset& asset) {
  item(asset.joints, node, "node");
  if (channel != Channel::morph) return {node};
  const auto morphs = std::ranges::equal_range(asset.morphs, node, {}, &RawMorph::joint);
  return {static_cast<int>(morphs.begin() - asset.morphs.begin()), morphs.size()};
}

void read_curves(const tinygltf::Model& model, Views& views, const ChannelSource& source,
                 Channel channel, Targets targets, RawClip& clip) {
  std::size_t width = channel == Channel::rotation ? 4 : 3;
  if (channel == Channel::morph) width = 1;
  const Interpolation interpolation = interpolation_of(source);
  const std::vector<float> times = read_accessor(model, views, source.input, 1);
  const std::vector<float> numbers = read_accessor(model, views, source.output, width);
  const std::size_t values = times.size() * (interpolation == Interpolation::cubic ? 3 : 1);
  if (numbers.size() != values * targets.count * width) {
    refuse("clip \"{}\": accessor {} has {} values where {} are needed", clip.name, source.output,
           numbers.size() / width, values * targets.count);
  }
  views.reserve(targets.count, sizeof(RawCurve) + values * (sizeof(glm::vec4) + sizeof(float)));
  for (std::size_t i = 0; i < targets.count; ++i) {
    RawCurve curve{targets.first + static_cast<int>(i), channel, interpolation, times,
                   std::vector(values, glm::vec4{0})};
    for (std::size_t value = 0; value < values; ++value) {
      std::copy_n(&numbers[(value * targets.count + i) * width], width, &curve.values[value].x);
    }
    clip.curves.push_back(std::move(curve));
  }
  clip.duration = std::max<double>(clip.duration, times.back());
}

}  // namespace

void read_clips(const Document& document, Views& views, RawAsset& asset) {
  const tinygltf::Model& model = document.model;
  for (const AnimationSource& animation : document.animations) {
    RawClip clip{animation.name.empty() ? fmt::format("animation_{}", asset.clips.size())
                                        : animation.name};
    std::set<std::string> left_out;
    for (const ChannelSource& source : animation.channels) {
      const std::optional<Channel> channel = channel_of(source);
      const Targets targets = channel ? targets_of(*source.node, *channel, asset) : Targets{0, 0};
      if (targets.count > 0) {
        read_curves(model, views, source, *channel, targets, clip);
      } else {
        left_out.insert(source.path);
        clip.duration =
            std::max<double>(clip.duration, read_accessor(model, views, source.input, 1).back());
      }
    }
    if (!left_out.empty()) {
      asset.warnings.push_back(importing::unsupported(
          fmt::format("clip \"{}\": channels that move no node or morph are left out: \"{}\"",
                      clip.name, fmt::join(left_out, "\", \""))));
    }
    asset.clips.push_back(std::move(clip));
  }
}

}  // namespace segue::gltf
