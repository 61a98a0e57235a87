#include <algorithm>
#include <cmath>

#include <segue/plugins/md2.hpp>

#include "format.hpp"
#include "importing/heaviest.hpp"

namespace segue {
namespace {

/// From 0 to 1. A NaN counts as 0.
double share(double percent) { return percent > 0 ? std::min(percent / 100, 1.0) : 0; }

/// A play's time is a float, which may put it a hair short of the frame that it has reached.
double without_rounding(double frames) {
  const double whole = std::round(frames);
  return std::abs(frames - whole) <= 3e-7 * whole ? whole : frames;
}

double fraction(double frame) { return frame - std::floor(frame); }

VertexFrame frame_of(const importing::Showing& showing) {
  const auto& [play, scene, weight] = showing;
  if (scene->times.empty()) return {};  // Only a forged baked file has such a scene.
  const double length = static_cast<float>(scene->times.back());
  return scene_frame(*scene, 100.0 * play->time / length, play->loops);
}

}  // namespace

VertexFrame scene_frame(const FrameTrack& scene, double percent, bool cycle) {
  if (scene.frames.empty()) return {};
  const double first = scene.frames.front();
  const double last = scene.frames.back();
  double frame = first + without_rounding((last - first + (cycle ? 1 : 0)) * share(percent));
  if (frame >= last + 1) frame = first;
  const double after_last = cycle ? first : last;
  return {frame, static_cast<int>(frame < last ? frame + 1 : after_last)};
}

VertexFrame blend_frames(VertexFrame source, VertexFrame target, double percent) {
  if (share(percent) == 1) return target;
  const bool nearer_next = fraction(source.frame) > 0.5;
  const double snapped = nearer_next ? source.next_frame : std::floor(source.frame);
  // The sum must not round up to the frame after the source's.
  const double frame = std::min(snapped + share(percent), std::nextafter(snapped + 1, 0.0));
  return {frame, static_cast<int>(target.frame)};
}

std::optional<VertexFrame> vertex_frame(std::span<const Clip> clips, const Mix& mix) {
  auto [source, target] = importing::heaviest_plays(clips, mix, md2::format);
  if (source.play == nullptr) return std::nullopt;
  if (target.play == nullptr) return frame_of(source);
  if (target.play < source.play) std::swap(source, target);
  const double percent = 100.0 * target.share / (source.share + target.share);
  return blend_frames(frame_of(source), frame_of(target), percent);
}

void blend_vertices(const VertexModel& model, VertexFrame frame, std::span<glm::vec3> positions) {
  if (model.positions.empty()) return;
  const auto vertices_of = [&](double number) {
    const auto last = static_cast<double>(model.frame_names.size());
    const auto index = static_cast<std::size_t>(number > 1 ? std::min(number, last) : 1) - 1;
    return &model.positions[index * model.vertex_count];
  };
  const glm::vec3* from = vertices_of(frame.frame);
  const glm::vec3* to = vertices_of(frame.next_frame);
  const auto mix = static_cast<float>(fraction(frame.frame));
  const std::size_t count = std::min(positions.size(), model.vertex_count);
  for (std::size_t i = 0; i < count; ++i) positions[i] = from[i] + mix * (to[i] - from[i]);
}

}  // namespace segue
