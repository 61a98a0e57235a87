#include <segue/graph/curve.hpp>

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include <segue/graph/portable_math.hpp>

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

/// A share `u` of the way round the short arc, not normalised. Root tracks are made from it, so it
/// cannot be `glm::slerp`, whose last bits depend on the platform.
glm::quat along_arc(const glm::quat& from, const glm::quat& to, float u) {
  const double cosine = glm::dot(from, to);
  const glm::quat nearer = cosine < 0 ? -to : to;
  // The chord of an arc this short strays from it by less than a float can show.
  if (std::abs(cosine) > 0.9999) return from * (1 - u) + nearer * u;
  const double angle = portable::atan2(std::sqrt(1 - cosine * cosine), std::abs(cosine));
  return from * static_cast<float>(portable::sin((1 - u) * angle)) +
         nearer * static_cast<float>(portable::sin(u * angle));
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
  const glm::quat q = along_arc(glm::normalize(to_quat(curve.values[key])),
                                glm::normalize(to_quat(curve.values[next])), u);
  return {q.x, q.y, q.z, q.w};
}

/// Fills in the axes that a scale of 0 has flattened, so that the others keep their directions.
void complete_axes(glm::dmat3& axes) {
  const glm::dvec3 flat{0};
  if (axes == glm::dmat3{0}) axes = glm::dmat3{1};
  for (int step = 0; step < 6; ++step) {
    glm::dvec3& axis = axes[step % 3];
    const glm::dvec3& next = axes[(step + 1) % 3];
    glm::dvec3 last = axes[(step + 2) % 3];
    if (axis != flat || next == flat) continue;
    if (last == flat) last = std::abs(next.x) < 0.5 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0};
    axis = glm::normalize(glm::cross(next, last));
  }
}

}  // namespace

glm::vec4 sample(const RawCurve& curve, float time) {
  const glm::vec4 value = interpolate(curve, time);
  if (curve.channel != Channel::rotation) return value;
  const glm::quat q = glm::normalize(to_quat(value));
  return {q.x, q.y, q.z, q.w};
}

void assign(Transform& transform, Channel channel, const glm::vec4& value) {
  if (channel == Channel::translation) transform.translation = value;
  if (channel == Channel::rotation) transform.rotation = to_quat(value);
  if (channel == Channel::scale) transform.scale = value;
}

void apply(const RawCurve& curve, float time, Transform& transform) {
  assign(transform, curve.channel, sample(curve, time));
}

glm::mat4 to_matrix(const Transform& transform) {
  glm::mat4 matrix = glm::mat4_cast(transform.rotation);
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
  matrix[3] = glm::vec4{transform.translation, 1};
  return matrix;
}

Transform to_transform(const glm::mat4& matrix) {
  glm::dmat3 axes{glm::mat3{matrix}};
  glm::dvec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int axis = 0; axis < 3; ++axis) {
    if (scale[axis] != 0) axes[axis] /= scale[axis];
  }
  complete_axes(axes);
  return {matrix[3], glm::quat{glm::normalize(glm::quat_cast(axes))}, scale};
}

}  // namespace segue
