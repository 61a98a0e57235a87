#include "compile/frame_times.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include <glm/gtc/quaternion.hpp>

#include <segue/graph/curve.hpp>

namespace segue {
namespace {

constexpr float max_parts = 1024;

/// Farther apart than this in 1 - dot(a, b), two rotations blend to a length that is too far
/// from 1.
constexpr float widest_arc = 0.6F;

/// A bound on how far the kernels stray from the arc between rotations with x = 1 - dot(a, b).
float arc_error(float x) { return std::min(6e-5F * x, 3e-6F + 6e-5F * x * x * x * x); }

glm::vec4 between(Channel channel, const glm::vec4& a, const glm::vec4& b, float t) {
  if (channel != Channel::rotation) return glm::mix(a, b, t);
  const glm::quat q = glm::slerp(glm::quat{a.w, a.x, a.y, a.z}, glm::quat{b.w, b.x, b.y, b.z}, t);
  return glm::normalize(glm::vec4{q.x, q.y, q.z, q.w});
}

struct Frame {
  float time;
  glm::vec4 value;
};

/// Where a cubic is looked at between two frames.
constexpr std::array probes{0.2F, 0.5F, 0.8F};

float just_before(float time) { return std::nextafter(time, std::numeric_limits<float>::lowest()); }

/// Halves the gaps between frames until a curve is followed closely enough.
struct Subdivision {
  const RawCurve& curve;
  float tolerance;
  std::vector<float> times;

  [[nodiscard]] Frame frame_at(float time) const { return {time, sample(curve, time)}; }

  [[nodiscard]] bool can_span(const Frame& from, const Frame& to) const {
    if (curve.channel == Channel::rotation) {
      const float x = 1 - std::abs(glm::dot(from.value, to.value));
      if (x > widest_arc || arc_error(x) > tolerance) return false;
    }
    if (curve.interpolation != Interpolation::cubic) return true;
    return std::ranges::all_of(probes, [&](float share) {
      const Frame truth = frame_at(std::lerp(from.time, to.time, share));
      const float t = (truth.time - from.time) / (to.time - from.time);
      const glm::vec4 value = between(curve.channel, from.value, to.value, t);
      return distance(curve.channel, value, truth.value) <= tolerance;
    });
  }

  /// Adds the frames after `from`, up to and with `to`, none much closer together than `least_gap`.
  void span(const Frame& from, const Frame& to, float least_gap) {
    const float middle = std::midpoint(from.time, to.time);
    if (to.time - from.time <= least_gap || middle <= from.time || middle >= to.time ||
        can_span(from, to)) {
      times.push_back(to.time);
      return;
    }
    const Frame half_way = frame_at(middle);
    span(from, half_way, least_gap);
    span(half_way, to, least_gap);
  }
};

}  // namespace

float distance(Channel channel, const glm::vec4& a, const glm::vec4& b) {
  return glm::distance(a, channel == Channel::rotation && glm::dot(a, b) < 0 ? -b : b);
}

bool moves(const RawCurve& curve, float tolerance) {
  const glm::vec4 start = sample(curve, just_before(curve.times.front()));
  const auto strays = [&](const glm::vec4& value) {
    return distance(curve.channel, start, value) > tolerance;
  };
  if (curve.interpolation != Interpolation::cubic) {
    return std::ranges::any_of(curve.values, [&](const glm::vec4& value) {
      return strays(curve.channel == Channel::rotation ? glm::normalize(value) : value);
    });
  }
  for (std::size_t key = 1; key < curve.times.size(); ++key) {
    if (strays(sample(curve, curve.times[key]))) return true;
    for (const float share : probes) {
      if (strays(sample(curve, std::lerp(curve.times[key - 1], curve.times[key], share))))
        return true;
    }
  }
  return false;
}

std::vector<float> key_times(const RawCurve& curve) {
  std::vector<float> times;
  for (std::size_t key = 0; key < curve.times.size(); ++key) {
    const float time = curve.times[key];
    const bool repeats = key + 1 < curve.times.size() && curve.times[key + 1] == time;
    const bool steps = curve.interpolation == Interpolation::step && key > 0 &&
                       curve.values[key] != curve.values[key - 1];
    for (const float frame : {repeats || steps ? just_before(time) : time, time}) {
      if (times.empty() || frame > times.back()) times.push_back(frame);
    }
  }
  return times;
}

void subdivide(std::vector<float>& times, const RawCurve& curve, float tolerance,
               std::size_t most) {
  const bool is_straight =
      curve.interpolation == Interpolation::linear && curve.channel != Channel::rotation;
  if (is_straight || curve.interpolation == Interpolation::step) return;
  Subdivision subdivision{curve, tolerance, {times.front()}};
  Frame from = subdivision.frame_at(times.front());
  for (const float time : std::span{times}.subspan(1)) {
    // The gap between the curve's own keys sets the finest step, however many curves came before.
    const auto next = std::ranges::upper_bound(curve.times, from.time);
    const bool is_inside = next != curve.times.begin() && next != curve.times.end();
    const Frame to = subdivision.frame_at(time);
    subdivision.span(from, to, (is_inside ? next[0] - next[-1] : time - from.time) / max_parts);
    if (subdivision.times.size() > most) break;
    from = to;
  }
  times = std::move(subdivision.times);
}

}  // namespace segue
