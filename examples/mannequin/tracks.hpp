#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "clip.hpp"
#include "figure.hpp"

namespace mannequin {

/// The keys of one glTF channel, evenly spaced over the whole clip.
struct Track {
  std::size_t node;  ///< The joints come first, then the props, then the face.
  std::string path;
  std::size_t width;  ///< Numbers in a key.
  std::vector<float> values;
};

/// Samples a clip. What it leaves at rest has no track, except in an upper-body clip, which has to
/// cover what plays below it.
[[nodiscard]] std::vector<Track> sample_tracks(const Clip& clip, std::span<const Prop> props);

}  // namespace mannequin
