#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace segue {

/// Which numbered frame of a sprite sheet, vector animation or vertex model a clip shows when.
/// Empty for a skeletal clip.
struct FrameTrack {
  std::vector<double> times;   ///< Seconds, ascending.
  std::vector<double> frames;  ///< One for each of `times`.
  bool stepped = false;        ///< Holds each frame until the next, rather than moving toward it.
  std::string format;          ///< The importer's name, by which its plugin knows its own clips.
};

/// The frame at `time` seconds, or 0 if the track is empty. It holds its first and last frames.
[[nodiscard]] inline double frame_at(const FrameTrack& track, float time) {
  if (track.times.empty()) return 0;
  // A play's time is rounded to a float, so a key is reached when its own rounded time is.
  const auto rounded = [](double seconds) { return static_cast<float>(seconds); };
  const auto next = static_cast<std::size_t>(
      std::ranges::upper_bound(track.times, time, {}, rounded) - track.times.begin());
  if (next == 0) return track.frames.front();
  const std::size_t key = next - 1;
  if (track.stepped || next == track.times.size()) return track.frames[key];
  const double from = rounded(track.times[key]);
  const double u = (time - from) / (rounded(track.times[next]) - from);
  return track.frames[key] + u * (track.frames[next] - track.frames[key]);
}

}  // namespace segue
