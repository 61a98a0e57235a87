#pragma once

#include <span>
#include <vector>

#include <segue/graph/mix.hpp>
#include <segue/graph/raw_asset.hpp>

// The rules of poses, written one joint at a time with glm over the files' own curves. The kernels
// are tested against this.

namespace segue::test {

struct PlainPose {
  std::vector<Transform> joints;
  std::vector<float> morphs;
};

/// Cuts are left out.
[[nodiscard]] PlainPose plain_pose(const RawAsset& asset, std::span<const Layer> layers);

[[nodiscard]] std::vector<glm::mat4> plain_matrices(const RawAsset& asset,
                                                    std::span<const Transform> local);

/// The diagonal of the box round the joints.
[[nodiscard]] float extent(std::span<const glm::mat4> matrices);

/// The greater error. A NaN is the worst of all.
[[nodiscard]] float worse(float a, float b);

[[nodiscard]] float worst_difference(std::span<const float> a, std::span<const float> b);

/// How far the joint that strays most lies from its place.
[[nodiscard]] float worst_distance(std::span<const glm::mat4> a, std::span<const glm::mat4> b);

/// The same for the tips of the joints' axes, as a share of the axes' length where that is over 1.
[[nodiscard]] float worst_axis(std::span<const glm::mat4> a, std::span<const glm::mat4> b);

[[nodiscard]] float radians_between(const glm::quat& a, const glm::quat& b);

}  // namespace segue::test
