#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <glm/mat3x4.hpp>
#include <glm/mat4x4.hpp>

#include <segue/graph/mix.hpp>
#include <segue/pose/rig.hpp>

/// @file
/// Turns a mix into matrices. Any number of threads may call these at once on one rig. They work on
/// the stack, but for groups of mixes and rigs of over 176 joints or morphs, which grow a buffer
/// that the calling thread then keeps.

namespace segue {

/// Unless it is `ok`, the call wrote nothing.
enum class PoseStatus : std::uint8_t {
  ok,
  short_span,    ///< A span, or a list of a layer's style, has fewer elements than the rig needs.
  unknown_clip,  ///< A play names a clip that the rig does not have.
  unknown_skin,  ///< `skin` is no index into `Rig::skins`.
  bad_number,    ///< A time, weight or rate is not finite, or a percentage is not from 0 to 100.
};

/// A level of detail: only the first `joints` of the rig are animated. Those are the nearest to the
/// root, so fingers go first.
struct Detail {
  std::size_t joints = SIZE_MAX;
};

/// Each joint's matrix in the asset's scene space. Joints beyond `detail` are not written.
PoseStatus evaluate_pose(const Rig& rig, const Mix& mix, std::span<glm::mat4> matrices,
                         Detail detail = {});

/// The same as 3x4 matrices: element `i` of each is row `i` of the 4x4 one.
PoseStatus evaluate_pose(const Rig& rig, const Mix& mix, std::span<glm::mat3x4> matrices,
                         Detail detail = {});

/// For each joint of a skin, in the skin's order, its matrix times its inverse bind matrix. Joints
/// beyond `detail` follow their parents in their rest transforms.
PoseStatus evaluate_skinning(const Rig& rig, const Mix& mix, std::size_t skin,
                             std::span<glm::mat4> matrices, Detail detail = {});
PoseStatus evaluate_skinning(const Rig& rig, const Mix& mix, std::size_t skin,
                             std::span<glm::mat3x4> matrices, Detail detail = {});

/// How many mixes the calls below pose at a time. They are fastest on a multiple of it.
inline constexpr std::size_t pose_group_size = 16;

/// Many characters at once: the same results bit for bit, but faster. Each mix in turn gets an
/// equal part of `matrices`. If a mix is refused, some of those before it may have been written.
PoseStatus evaluate_poses(const Rig& rig, std::span<const Mix> mixes, std::span<glm::mat4> matrices,
                          Detail detail = {});
PoseStatus evaluate_poses(const Rig& rig, std::span<const Mix> mixes,
                          std::span<glm::mat3x4> matrices, Detail detail = {});
/// `evaluate_skinning` for many characters, as `evaluate_poses` is.
PoseStatus evaluate_skinnings(const Rig& rig, std::span<const Mix> mixes, std::size_t skin,
                              std::span<glm::mat4> matrices, Detail detail = {});
PoseStatus evaluate_skinnings(const Rig& rig, std::span<const Mix> mixes, std::size_t skin,
                              std::span<glm::mat3x4> matrices, Detail detail = {});

/// Each joint's transform in its parent's frame. An empty mix gives the rest pose.
PoseStatus evaluate_local_pose(const Rig& rig, const Mix& mix, std::span<Transform> transforms);

/// The weight of each of the rig's morphs.
PoseStatus evaluate_morphs(const Rig& rig, const Mix& mix, std::span<float> weights);

/// Moves a local pose `blend_percent` of the way to where the named clip is at `clip_percent` of
/// its duration. What the clip does not animate is left untouched.
PoseStatus blend_frame(const Rig& rig, std::string_view clip, float clip_percent,
                       float blend_percent, std::span<Transform> transforms);

/// The matrices of a local pose, whose rotations must be of unit length.
PoseStatus local_to_model(const Rig& rig, std::span<const Transform> transforms,
                          std::span<glm::mat4> matrices);

/// The instruction set that poses run on in this process, such as `AVX2`.
[[nodiscard]] std::string_view pose_instruction_set();

}  // namespace segue
