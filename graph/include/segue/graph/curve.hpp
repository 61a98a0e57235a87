#pragma once

#include <segue/graph/raw_asset.hpp>

namespace segue {

/// The curve's value at `time` seconds, by glTF's rules. A rotation comes back normalised.
[[nodiscard]] glm::vec4 sample(const RawCurve& curve, float time);

/// Writes a curve's value into the part of `transform` that `channel` names.
void assign(Transform& transform, Channel channel, const glm::vec4& value);

/// Writes the curve's value at `time` into the part of `transform` that its channel names.
void apply(const RawCurve& curve, float time, Transform& transform);

[[nodiscard]] glm::mat4 to_matrix(const Transform& transform);

/// The inverse of `to_matrix`. A mirror becomes a negative scale along x, and shear is lost.
[[nodiscard]] Transform to_transform(const glm::mat4& matrix);

}  // namespace segue
