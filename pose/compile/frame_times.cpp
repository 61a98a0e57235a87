#include "compile/frame_times.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

#include <glm/gtc/quaternion.hpp>

#include <segue/graph/curve.hpp>

namespace segue {
namespace {

constexpr int max_halvings = 10;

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

class Subdivision {
 public:
  Subdivision(const RawCurve& curve, float tolerance)
      : curve_{curve}, tolerance_{tolerance}, last_{frame_at(curve.times.front())} {
    // Of several keys at the first time, the first holds before it.
    if (curve.times.size() > 1 && curve.times[1] == last_.time) last_ = frame_before(last_.time);
    start_ = last_.value;
    times_.push_back(last_.time);
  }

  /// Adds frames up to the key at `time`, where the curve may jump.
  void reach(float time, bool may_jump) {
    if (time <= last_.time) return;
    const Frame key = frame_at(time);
    if (may_jump) {
      const Frame before = frame_before(time);
      if (before.value != key.value && before.time > last_.time) extend(before, max_halvings);
    }
    extend(key, max_halvings);
  }

  std::vector<float> take_times() { return moves_ ? std::move(times_) : std::vector<float>{}; }

 private:
  [[nodiscard]] Frame frame_at(float time) const { return {time, sample(curve_, time)}; }

  [[nodiscard]] Frame frame_before(float time) const {
    return frame_at(std::nextafter(time, std::numeric_limits<float>::lowest()));
  }

  [[nodiscard]] bool can_span(const Frame& to) const {
    if (curve_.channel == Channel::rotation) {
      const float x = 1 - std::abs(glm::dot(last_.value, to.value));
      if (x > widest_arc || arc_error(x) > tolerance_) return false;
    }
    if (curve_.interpolation != Interpolation::cubic) return true;
    return std::ranges::all_of(std::array{0.2F, 0.5F, 0.8F}, [&](float share) {
      const Frame truth = frame_at(std::lerp(last_.time, to.time, share));
      const float t = (truth.time - last_.time) / (to.time - last_.time);
      const glm::vec4 value = between(curve_.channel, last_.value, to.value, t);
      return distance(curve_.channel, value, truth.value) <= tolerance_;
    });
  }

  void extend(const Frame& to, int halvings) {
    const float middle = std::midpoint(last_.time, to.time);
    if (halvings > 0 && middle > last_.time && middle < to.time && !can_span(to)) {
      extend(frame_at(middle), halvings - 1);
      extend(to, halvings - 1);
      return;
    }
    moves_ = moves_ || distance(curve_.channel, start_, to.value) > tolerance_;
    times_.push_back(to.time);
    last_ = to;
  }

  const RawCurve& curve_;
  float tolerance_;
  Frame last_;
  glm::vec4 start_{};
  std::vector<float> times_;
  bool moves_ = false;
};

}  // namespace

float distance(Channel channel, const glm::vec4& a, const glm::vec4& b) {
  return glm::distance(a, channel == Channel::rotation && glm::dot(a, b) < 0 ? -b : b);
}

std::vector<float> frame_times(const RawCurve& curve, float tolerance) {
  const bool all_equal =
      std::ranges::adjacent_find(curve.values, std::not_equal_to{}) == curve.values.end();
  if (all_equal && curve.interpolation != Interpolation::cubic) return {};
  Subdivision subdivision{curve, tolerance};
  for (std::size_t key = 0; key < curve.times.size(); ++key) {
    const bool repeats = key + 1 < curve.times.size() && curve.times[key + 1] == curve.times[key];
    subdivision.reach(curve.times[key], repeats || curve.interpolation == Interpolation::step);
  }
  return subdivision.take_times();
}

}  // namespace segue
