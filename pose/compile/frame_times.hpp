#pragma once

#include <vector>

#include <segue/graph/raw_asset.hpp>

namespace segue {

/// How far apart two values of a channel are. A quaternion and its negative are the same rotation.
[[nodiscard]] float distance(Channel channel, const glm::vec4& a, const glm::vec4& b);

/// The times at which `curve` needs frames for the kernels' straight lines and arcs between them to
/// stay within `tolerance` of it. They ascend strictly. A curve that holds still needs none.
[[nodiscard]] std::vector<float> frame_times(const RawCurve& curve, float tolerance);

}  // namespace segue
