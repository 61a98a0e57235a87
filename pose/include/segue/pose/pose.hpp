#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <glm/mat4x4.hpp>

#include <segue/graph/mix.hpp>
#include <segue/pose/rig.hpp>

namespace segue {

/// Unless it is `ok`, the call wrote nothing.
enum class PoseStatus : std::uint8_t {
  ok,
  short_span,    ///< A span has fewer elements than the rig needs.
  unknown_clip,  ///< A play names a clip that the rig does not have.
  unknown_skin,
};

/// Each joint's matrix in the asset's scene space.
PoseStatus evaluate_pose(const Rig& rig, const Mix& mix, std::span<glm::mat4> matrices);

/// Each joint's transform in its parent's frame.
PoseStatus evaluate_local_pose(const Rig& rig, const Mix& mix, std::span<Transform> transforms);

/// For each joint of a skin, in the skin's order, its matrix times its inverse bind matrix.
PoseStatus evaluate_skinning(const Rig& rig, const Mix& mix, std::size_t skin,
                             std::span<glm::mat4> matrices);

/// The weight of each of the rig's morphs.
PoseStatus evaluate_morphs(const Rig& rig, const Mix& mix, std::span<float> weights);

}  // namespace segue
