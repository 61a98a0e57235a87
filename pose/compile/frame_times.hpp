#pragma once

#include <vector>

#include <segue/graph/raw_asset.hpp>

namespace segue {

/// How far apart two values of a channel are. A quaternion and its negative are the same rotation.
[[nodiscard]] float distance(Channel channel, const glm::vec4& a, const glm::vec4& b);

/// Whether `curve` ever gets farther than `tolerance` from its first value.
[[nodiscard]] bool moves(const RawCurve& curve, float tolerance);

/// The times of a curve's keys, and the instant before each jump. They ascend strictly.
[[nodiscard]] std::vector<float> key_times(const RawCurve& curve);

/// Adds to `times`, which hold the curve's `key_times`, until the kernels' straight lines and arcs
/// between them stay within `tolerance` of it. It gives up soon after it has more than `most`.
void subdivide(std::vector<float>& times, const RawCurve& curve, float tolerance, std::size_t most);

}  // namespace segue
