#include "collada_sampler.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <segue/graph/curve.hpp>

#include "scene.hpp"

namespace segue::assimp {
namespace {

using namespace importing;

/// A sampler's arrays.
struct Arrays {
  std::vector<double> times;
  std::vector<double> values;
  std::vector<std::string_view> interpolations;
  std::vector<double> in_tangents;
  std::vector<double> out_tangents;

  [[nodiscard]] std::size_t stride() const { return values.size() / times.size(); }

  /// A single word stands for all keys.
  [[nodiscard]] std::string_view interpolation(std::size_t key) const {
    if (interpolations.empty()) return "LINEAR";
    return interpolations[std::min(key, interpolations.size() - 1)];
  }
};

/// The handle of `key` on the side where the next or previous key lies `seconds` away. A tangent is
/// a time and a value or, in old files, a value alone.
Handle read_handle(const Arrays& arrays, const std::vector<double>& tangents, std::size_t key,
                   std::size_t component, double seconds, bool hermite) {
  const std::size_t index = key * arrays.stride() + component;
  const bool has_times = tangents.size() == 2 * arrays.values.size();
  glm::dvec2 reach{seconds / 3, tangents[has_times ? 2 * index + 1 : index]};
  if (hermite) {
    if (has_times) reach.x = std::copysign(tangents[2 * index] / 3, seconds);
    reach.y /= std::copysign(3.0, seconds);
  } else {
    if (has_times) reach.x = tangents[2 * index] - arrays.times[key];
    reach.y -= arrays.values[index];
  }
  const double weight = std::clamp(reach.x / seconds, 1e-9, 1.0);
  return {reach.y / (weight * seconds), weight};
}

bool has_tangents(const Arrays& arrays) {
  const std::size_t size = arrays.in_tangents.size();
  return size == arrays.out_tangents.size() &&
         (size == arrays.values.size() || size == 2 * arrays.values.size());
}

KeyCurve read_component(const Arrays& arrays, std::size_t component, double start,
                        NameList& unknown) {
  std::vector<Key> keys(arrays.times.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i].time = arrays.times[i] - start;
    keys[i].value = arrays.values[i * arrays.stride() + component];
    const std::string_view way = arrays.interpolation(i);
    const double seconds = i + 1 < keys.size() ? arrays.times[i + 1] - arrays.times[i] : 0;
    if (way == "LINEAR" || seconds <= 0) continue;
    if (way == "STEP") {
      keys[i].way = Way::hold;
    } else if (const bool hermite = way == "HERMITE";
               (hermite || way == "BEZIER") && has_tangents(arrays)) {
      keys[i].way = Way::cubic;
      keys[i].out = read_handle(arrays, arrays.out_tangents, i, component, seconds, hermite);
      keys[i + 1].in = read_handle(arrays, arrays.in_tangents, i + 1, component, -seconds, hermite);
    } else {
      unknown.add(way);
    }
  }
  return KeyCurve{std::move(keys)};
}

}  // namespace

Sampler::Sampler(const ColladaDocument& document, Element channel, double start,
                 NameList& unknown) {
  const Element sampler = document.find(channel.attribute("source").value());
  const auto numbers = [&](const char* semantic) {
    return numbers_in(document.input(sampler, semantic).child("float_array"));
  };
  Arrays arrays{numbers("INPUT"), numbers("OUTPUT"),
                words_in(document.input(sampler, "INTERPOLATION").child("Name_array")),
                numbers("IN_TANGENT"), numbers("OUT_TANGENT")};
  const std::size_t keys = arrays.times.size();
  if (!sampler.empty() && keys == 0 && arrays.values.empty()) return;
  if (keys == 0 || arrays.values.empty() || arrays.values.size() % keys != 0) {
    refuse("the channel for \"{}\" has {} times and {} values", channel.attribute("target").value(),
           keys, arrays.values.size());
  }
  if (arrays.stride() == 16) {
    for (std::size_t key = 0; key < keys; ++key) {
      matrices.push_back(decompose(glm::transpose(glm::make_mat4(&arrays.values[16 * key]))));
      arrays.values[key] = static_cast<double>(key);
    }
    arrays.values.resize(keys);
    arrays.in_tangents.clear();
  }
  for (std::size_t component = 0; component < arrays.stride(); ++component) {
    curves.push_back(read_component(arrays, component, start, unknown));
  }
}

void Sampler::write(double time, double* numbers) const {
  if (matrices.empty()) {
    for (const KeyCurve& curve : curves) *numbers++ = curve.at(time);
    return;
  }
  const double place = curves[0].at(time);
  const auto key = static_cast<std::size_t>(place);
  const Transform& from = matrices[key];
  const Transform& to = matrices[std::min(key + 1, matrices.size() - 1)];
  const auto u = static_cast<float>(place - static_cast<double>(key));
  const glm::mat4 rows = glm::transpose(
      to_matrix({glm::mix(from.translation, to.translation, u),
                 glm::slerp(from.rotation, to.rotation, u), glm::mix(from.scale, to.scale, u)}));
  std::copy_n(glm::value_ptr(rows), 16, numbers);
}

}  // namespace segue::assimp
