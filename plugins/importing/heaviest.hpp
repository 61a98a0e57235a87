#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>

#include <segue/graph/clip.hpp>
#include <segue/graph/mix.hpp>

namespace segue::importing {

/// A play, and how much of it shows through the layers above.
struct Showing {
  const Play* play = nullptr;
  const FrameTrack* track = nullptr;
  float share = 0;
};

/// The two plays of one format's clips that show most, the heavier first; a missing one is null.
/// Of equals, the later in the mix wins.
[[nodiscard]] inline std::array<Showing, 2> heaviest_plays(std::span<const Clip> clips,
                                                           const Mix& mix,
                                                           std::string_view format) {
  std::array<Showing, 2> heaviest;
  float uncovered = 1;
  for (const Layer& layer : std::views::reverse(mix.layers)) {
    float covered = 0;
    for (const Play& play : std::views::reverse(layer.plays)) {
      const FrameTrack& track = clips[static_cast<std::size_t>(play.clip)].frames;
      if (track.format != format) continue;
      covered += layer.weight * play.weight;
      const Showing showing{&play, &track, uncovered * layer.weight * play.weight};
      if (showing.share > heaviest[1].share) heaviest[1] = showing;
      if (heaviest[1].share > heaviest[0].share) std::swap(heaviest[0], heaviest[1]);
    }
    uncovered *= std::max(1 - covered, 0.0F);
  }
  return heaviest;
}

/// The frame of the play of that format that shows most.
[[nodiscard]] inline std::optional<double> heaviest_frame(std::span<const Clip> clips,
                                                          const Mix& mix, std::string_view format) {
  const Showing heaviest = heaviest_plays(clips, mix, format)[0];
  if (heaviest.play == nullptr) return std::nullopt;
  return frame_at(*heaviest.track, heaviest.play->time);
}

}  // namespace segue::importing
