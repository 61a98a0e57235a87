#include "pose/rigs.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>
#include <hwy/targets.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <segue/graph/assemble.hpp>

#include "pose/plain_pose.hpp"

namespace segue::test {
namespace {

template <class T>
T checked(Result<T> result) {
  if (!result) throw std::runtime_error{to_string(result.error())};
  return std::move(*result);
}

void check(PoseStatus status) {
  if (status != PoseStatus::ok) throw std::runtime_error{"the mix was refused"};
}

float uniform(std::mt19937& random, float low, float high) {
  return std::uniform_real_distribution{low, high}(random);
}

glm::vec3 in_cube(std::mt19937& random, float half_side) {
  const auto next = [&] { return uniform(random, -half_side, half_side); };
  return glm::vec3{next(), next(), next()};
}

glm::vec4 random_value(std::mt19937& random, Channel channel, const Transform& rest) {
  if (channel == Channel::translation) return {rest.translation + in_cube(random, 0.2F), 0};
  if (channel == Channel::scale) return {rest.scale + in_cube(random, 0.1F), 0};
  if (channel == Channel::morph) return {uniform(random, 0, 1), 0, 0, 0};
  const glm::quat q = glm::quat{in_cube(random, 0.28F)} * rest.rotation;
  return {q.x, q.y, q.z, q.w};
}

RawCurve random_curve(std::mt19937& random, int target, Channel channel, const Transform& rest) {
  RawCurve made{target, channel, static_cast<Interpolation>(random() % 3)};
  for (auto keys = 1 + random() % 5; keys > 0; --keys) {
    made.times.push_back(uniform(random, 0, 1));
    const bool flips = channel == Channel::rotation && made.interpolation != Interpolation::cubic;
    const glm::vec4 value = random_value(random, channel, rest);
    const glm::vec4 tangent{in_cube(random, 0.3F), 0};
    if (made.interpolation == Interpolation::cubic) made.values.push_back(tangent);
    made.values.push_back(flips && random() % 2 == 0 ? -value : value);
    if (made.interpolation == Interpolation::cubic) made.values.push_back(tangent);
  }
  std::ranges::sort(made.times);
  return made;
}

}  // namespace

Subject::Subject(RawAsset raw)
    : asset{checked(assemble({{"test", std::move(raw)}}))}, rig{checked(make_rig(asset))} {}

std::vector<glm::mat4> Subject::matrices(std::span<const Layer> layers) const {
  std::vector<glm::mat4> result(rig.joint_count());
  check(evaluate_pose(rig, {layers}, result));
  return result;
}

std::vector<Transform> Subject::local(std::span<const Layer> layers) const {
  std::vector<Transform> result(rig.joint_count());
  check(evaluate_local_pose(rig, {layers}, result));
  return result;
}

std::vector<float> Subject::morphs(std::span<const Layer> layers) const {
  std::vector<float> result(rig.morphs().size());
  check(evaluate_morphs(rig, {layers}, result));
  return result;
}

Stray stray_from_curves(const Subject& subject, int samples) {
  Stray stray;
  for (std::uint32_t clip = 0; clip < subject.asset.clips.size(); ++clip) {
    for (int i = -1; i <= samples + 1; ++i) {
      const Play one =
          play(clip, static_cast<float>(subject.asset.clips[clip].duration * i / samples));
      const Layer layer{{&one, 1}};
      const PlainPose plain = plain_pose(subject.asset, {&layer, 1});
      const auto truth = plain_matrices(subject.asset, plain.joints);
      const auto matrices = subject.matrices({&layer, 1});
      stray.distance = worse(stray.distance, worst_distance(truth, matrices));
      stray.axis = worse(stray.axis, worst_axis(truth, matrices));
      stray.morph = worse(stray.morph, worst_difference(plain.morphs, subject.morphs({&layer, 1})));
    }
  }
  return stray;
}

float rest_extent(const RawAsset& asset) {
  return extent(plain_matrices(asset, plain_pose(asset, {}).joints));
}

RawAsset chain(int joints, float spacing) {
  RawAsset asset;
  RawSkin& skin = asset.skins.emplace_back();
  for (int joint = 0; joint < joints; ++joint) {
    asset.joints.push_back({fmt::format("j{}", joint), joint - 1, {{spacing, 0, 0}}});
    skin.joints.push_back(joint);
    skin.inverse_binds.push_back(
        glm::translate(glm::mat4{1}, {-spacing * static_cast<float>(joint + 1), 0, 0}));
  }
  return asset;
}

glm::vec4 turned(float degrees) {
  return {0, 0, std::sin(glm::radians(degrees / 2)), std::cos(glm::radians(degrees / 2))};
}

RawCurve curve(int target, Channel channel, std::vector<glm::vec4> values,
               Interpolation interpolation) {
  RawCurve made{target, channel, interpolation, {}, std::move(values)};
  const std::size_t keys = made.values.size() / (interpolation == Interpolation::cubic ? 3 : 1);
  for (std::size_t key = 0; key < keys; ++key) made.times.push_back(static_cast<float>(key));
  return made;
}

void add_clip(RawAsset& asset, std::string name, std::vector<RawCurve> curves) {
  RawClip clip{std::move(name), {}, 0, std::move(curves)};
  for (const RawCurve& each : clip.curves) {
    clip.duration = std::max<double>(clip.duration, each.times.back());
  }
  asset.clips.push_back(std::move(clip));
}

RawAsset random_asset(std::mt19937& random, int joints) {
  RawAsset asset = chain(joints);
  std::ranges::shuffle(asset.skins[0].joints, random);
  for (int joint = 0; joint < joints; ++joint) {
    asset.joints[joint].parent = joint == 0 ? -1 : static_cast<int>(random() % joint);
    asset.joints[joint].rest = {in_cube(random, 1), glm::quat{in_cube(random, 3)},
                                in_cube(random, 0.1F) + 1.0F};
    asset.morphs.push_back({"face", fmt::format("m{}", joint), uniform(random, 0, 0.3F)});
  }
  for (int clip = 0; clip < 4; ++clip) {
    std::vector<RawCurve> curves;
    // The first clip leaves the later blocks alone.
    for (int joint = 0; joint < (clip == 0 ? joints / 4 : joints); ++joint) {
      for (const Channel channel :
           {Channel::translation, Channel::rotation, Channel::scale, Channel::morph}) {
        if (random() % 3 == 0) continue;
        curves.push_back(random_curve(random, joint, channel, asset.joints[joint].rest));
      }
    }
    asset.clips.push_back({fmt::format("clip{}", clip), {}, 1, std::move(curves)});
  }
  return asset;
}

std::vector<std::int64_t> instruction_sets() {
  std::vector<std::int64_t> sets = hwy::SupportedAndGeneratedTargets();
  std::erase_if(sets, [](std::int64_t set) {
    const HeldTo held{set};
    return pose_instruction_set() != hwy::TargetName(set);
  });
  return sets;
}

HeldTo::HeldTo(std::int64_t instruction_set) { hwy::SetSupportedTargetsForTest(instruction_set); }
HeldTo::~HeldTo() { hwy::SetSupportedTargetsForTest(0); }

}  // namespace segue::test
