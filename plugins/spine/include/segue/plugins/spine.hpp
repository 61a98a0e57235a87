#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <segue/graph/graph.hpp>
#include <segue/graph/importer.hpp>

namespace segue {

/// Reads the lengths and events of the animations in Spine's JSON, versions 3.8 and 4.
[[nodiscard]] Importer spine_importer();

/// One call of the Spine runtime's `Animation::apply`.
struct SpinePlay {
  std::string_view animation;  ///< It lasts as long as the graph.
  float time = 0;              ///< Seconds, within the animation's length.
  float mix = 0;               ///< The call's alpha: how far it covers the calls before it.
  bool additive = false;       ///< For `MixBlend_Add`, rather than `MixBlend_Replace`.
};

/// Replaces `plays` with the calls that, made in order on the setup pose, give the mix's weights.
void spine_plays(std::span<const Clip> clips, const Mix& mix, std::vector<SpinePlay>& plays);

inline void spine_plays(const Graph& graph, const Mix& mix, std::vector<SpinePlay>& plays) {
  spine_plays(graph.clips(), mix, plays);
}

}  // namespace segue
