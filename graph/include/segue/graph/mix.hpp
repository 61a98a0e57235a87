#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <segue/graph/ids.hpp>

namespace segue {

/// One clip at one time and weight.
struct Play {
  ClipId clip{};
  /// Which of the rig's clips poses it: `clip` itself, or its copy with the root pinned.
  std::uint32_t curves = 0;
  float time = 0;      ///< Seconds, from 0 to the clip's duration.
  float weight = 0;    ///< Within its layer.
  bool loops = false;  ///< Its last frame leads back to its first.
};

/// A play as it stood at an inertial entry, and how fast it was changing, by the second.
struct CutPlay {
  Play play;
  float time_rate = 0;
  float weight_rate = 0;
};

/// An inertial entry that is still decaying. With x the offset of the pose of `before` from that of
/// `after`, and v its velocity, the layer's pose is moved by `offset_gain`·x + `velocity_gain`·v.
struct Cut {
  std::span<const CutPlay> before;
  std::span<const CutPlay> after;
  float offset_gain = 0;
  float velocity_gain = 0;  ///< Seconds.
};

/// What a layer does to the values below it. `multiply` is for morphs: joints replace.
enum class LayerMode : std::uint8_t { replace, add, multiply, none };

/// What `LayerMode::add` measures movement from.
enum class LayerReference : std::uint8_t { rest, first_frame };

/// How a layer is laid over those below. Its lists are empty, or indexed by joint or morph.
struct LayerStyle {
  LayerMode mode = LayerMode::replace;
  LayerReference reference = LayerReference::rest;
  bool skips_single_keys = false;      ///< A curve with one key counts as not animated.
  float rate = 1;                      ///< Scales the movement from rest.
  std::vector<float> mask;             ///< Scales the layer's weight for each joint.
  std::vector<LayerMode> joint_modes;  ///< In place of `mode`.
  std::vector<LayerMode> morph_modes;  ///< In place of `mode`.
};

/// What one graph or one motion plays.
struct Layer {
  std::span<const Play> plays;
  std::span<const Cut> cuts;          ///< Newest first, which is the order to apply them in.
  const LayerStyle* style = nullptr;  ///< Null for the default style.
  float weight = 1;                   ///< Over the layers below, for joints.
  float morph_weight = 1;             ///< The same, for morphs.
};

/// Everything that a character plays at one instant. It points into the character, and lasts until
/// the next call that changes it.
struct Mix {
  std::span<const Layer> layers;  ///< Lowest first. A layer that plays nothing is left out.
  std::span<const Play> plays;    ///< Those of all layers, in the same order.
};

}  // namespace segue
