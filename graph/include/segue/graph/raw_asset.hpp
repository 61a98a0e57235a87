#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <segue/graph/diagnostic.hpp>
#include <segue/graph/frame_track.hpp>

namespace segue {

/// A joint's place in its parent's frame: scaled, then rotated, then moved.
struct Transform {
  glm::vec3 translation{0.0F};
  glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
  glm::vec3 scale{1.0F};
};

/// A node of the skeleton.
struct RawJoint {
  std::string name;
  int parent = -1;  ///< An index into the asset's joints, or -1.
  Transform rest;
};

/// The joints that one mesh is bound to, in the order that its vertices count them.
struct RawSkin {
  std::string name;
  std::vector<int> joints;               ///< Indices into the asset's joints.
  std::vector<glm::mat4> inverse_binds;  ///< One for each of `joints`.
};

/// One morph target of one node. The targets of a node lie side by side, in the file's order.
struct RawMorph {
  std::string node;
  std::string name;
  float rest = 0;
  int joint = -1;  ///< The node's index among the asset's joints, or -1 if it is not one of them.
};

enum class Channel : std::uint8_t { translation, rotation, scale, morph };
enum class Interpolation : std::uint8_t { linear, step, cubic };

/// The keys of one channel of one joint, or of one morph. It holds its first and last values.
struct RawCurve {
  int target = 0;  ///< An index into the asset's joints, or its morphs for `Channel::morph`.
  Channel channel = Channel::translation;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< Seconds, ascending, at least one.
  /// One for each key, or for a cubic curve three: in-tangent, value, out-tangent, as in glTF.
  /// Rotations are x, y, z, w. Components that a channel does not have are 0.
  std::vector<glm::vec4> values;
};

/// A named instant of a clip, or with `until` a span. Both are phases, from 0 to 1.
struct RawEvent {
  std::string name;
  double at = 0;
  double until = -1;  ///< Negative for an instant.
};

/// One animation. What it has no curve for is left to the layers below.
struct RawClip {
  std::string name;
  std::string alias;    ///< A second name that it answers to, or empty.
  double duration = 0;  ///< Seconds.
  std::vector<RawCurve> curves;
  std::vector<RawEvent> events;
  FrameTrack frames;
};

/// What an importer makes of a file: plain joints and curves.
struct RawAsset {
  std::vector<RawJoint> joints;
  std::vector<RawSkin> skins;
  std::vector<RawMorph> morphs;
  std::vector<RawClip> clips;
  Diagnostics warnings;  ///< What the file uses that segue leaves out.
};

}  // namespace segue
