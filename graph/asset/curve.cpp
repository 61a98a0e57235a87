#include <segue/graph/curve.hpp>

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

namespace segue {
namespace {

glm::quat to_quat(const glm::vec4& v) { return {v.w, v.x, v.y, v.z}; }

glm::vec4 hermite(const RawCurve& curve, std::size_t key, float u) {
  const float seconds = curve.times[key + 1] - curve.times[key];
  const glm::vec4* from = &curve.values[3 * key];
  const glm::vec4* to = from + 3;
  const float v = 1 - u;
  return v * v * ((1 + 2 * u) * from[1] + u * seconds * from[2]) +
         u * u * ((1 + 2 * v) * to[1] - v * seconds * to[0]);
}

glm::vec4 interpolate(const RawCurve& curve, float time) {
  const bool cubic = curve.interpolation == Interpolation::cubic;
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(curve.times, time) - curve.times.begin());
  const std::size_t key = next == 0 ? 0 : next - 1;
  if (next == 0 || next == curve.times.size() || curve.interpolation == Interpolation::step) {
    return curve.values[cubic ? 3 * key + 1 : key];
  }
  const float u = (time - curve.times[key]) / (curve.times[next] - curve.times[key]);
  if (cubic) return hermite(curve, key, u);
  if (curve.channel != Channel::rotation) return glm::mix(curve.values[key], curve.values[next], u);
  const glm::quat q = glm::slerp(glm::normalize(to_quat(curve.values[key])),
                                 glm::normalize(to_quat(curve.values[next])), u);
  return {q.x, q.y, q.z, q.w};
}

}  // namespace

glm::vec4 sample(const RawCurve& curve, float time) {
  const glm::vec4 value = interpolate(curve, time);
  if (curve.channel != Channel::rotation) return value;
  const glm::quat q = glm::normalize(to_quat(value));
  return {q.x, q.y, q.z, q.w};
}

void apply(const RawCurve& curve, float time, Transform& transform) {
  const glm::vec4 value = sample(curve, time);
  if (curve.channel == Channel::translation) transform.translation = value;
  if (curve.channel == Channel::rotation) transform.rotation = to_quat(value);
  if (curve.channel == Channel::scale) transform.scale = value;
}

glm::mat4 to_matrix(const Transform& transform) {
  glm::mat4 matrix = glm::mat4_cast(transform.rotation);
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
  matrix[3] = glm::vec4{transform.translation, 1};
  return matrix;
}

}  // namespace segue
