#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include <segue/pose/pose.hpp>

namespace segue::test {

/// An assembled asset with its rig.
struct Subject {
  RawAsset asset;
  Rig rig;

  /// Throws if the asset is refused.
  explicit Subject(RawAsset raw);

  // Each throws if the layers are refused.
  [[nodiscard]] std::vector<glm::mat4> matrices(std::span<const Layer> layers) const;
  [[nodiscard]] std::vector<Transform> local(std::span<const Layer> layers) const;
  [[nodiscard]] std::vector<float> morphs(std::span<const Layer> layers) const;
};

/// The worst that a rig's clips stray from their own curves.
struct Stray {
  float distance = 0;
  float axis = 0;
  float morph = 0;
};

/// Looks at `samples` times spread over each clip, from just before its start to just past its end.
[[nodiscard]] Stray stray_from_curves(const Subject& subject, int samples);

[[nodiscard]] float rest_extent(const RawAsset& asset);

/// Joints `j0`, `j1`, ..., each `spacing` along x from the one before, all in one skin.
[[nodiscard]] RawAsset chain(int joints, float spacing = 1);

/// A rotation about z, as a curve's value.
[[nodiscard]] glm::vec4 turned(float degrees);

/// Keys one second apart, from 0.
[[nodiscard]] RawCurve curve(int target, Channel channel, std::vector<glm::vec4> values,
                             Interpolation interpolation = Interpolation::linear);

void add_clip(RawAsset& asset, std::string name, std::vector<RawCurve> curves);

[[nodiscard]] inline Play play(std::uint32_t clip, float time, float weight = 1) {
  return {{}, clip, time, weight};
}

/// A branching rig with morphs, and four one-second clips with curves of every kind on uneven keys.
/// No rotation is over 30 degrees from rest, so that no blend comes near a half turn.
[[nodiscard]] RawAsset random_asset(std::mt19937& random, int joints);

/// The instruction sets that are both compiled in and supported here, as Highway's target bits.
[[nodiscard]] std::vector<std::int64_t> instruction_sets();

/// Holds the process to one of `instruction_sets` while it lives.
class HeldTo {
 public:
  explicit HeldTo(std::int64_t instruction_set);
  ~HeldTo();
  HeldTo(const HeldTo&) = delete;
  HeldTo& operator=(const HeldTo&) = delete;
};

}  // namespace segue::test
