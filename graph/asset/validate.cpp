#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <segue/graph/assemble.hpp>

namespace segue {
namespace {

constexpr std::size_t max_problems = 20;
/// Small enough that a tangent times the longest time, squared, is still a float.
constexpr float max_value = 1e12F;
/// Small enough that a frame's number, and the next, are `int`s.
constexpr double max_frame = 1e9;

template <class Numbers>
bool all_finite(const Numbers& numbers) {
  return std::ranges::all_of(numbers, [](auto number) { return std::isfinite(number); });
}

/// For glm's vectors, quaternions and matrices.
template <class Floats>
bool is_finite(const Floats& value) {
  return all_finite(std::span{glm::value_ptr(value), sizeof value / sizeof(float)});
}

template <class Quaternion>
bool can_be_normalised(const Quaternion& rotation) {
  return std::isnormal(glm::dot(rotation, rotation));
}

bool is_within(double number, double highest) { return number >= 0 && number <= highest; }

bool is_index(int index, std::size_t count) { return index >= 0 && std::cmp_less(index, count); }

// Each `fault` says what is wrong with one part of an asset, or gives null.

const char* fault(const RawJoint& joint, const RawAsset& asset) {
  if (joint.parent != -1 && !is_index(joint.parent, asset.joints.size())) {
    return "its parent does not exist";
  }
  const Transform& rest = joint.rest;
  if (!is_finite(rest.translation) || !is_finite(rest.rotation) || !is_finite(rest.scale)) {
    return "its transform is not finite";
  }
  return can_be_normalised(rest.rotation) ? nullptr : "its rotation is not a unit quaternion";
}

const char* fault(const RawSkin& skin, const RawAsset& asset) {
  if (skin.inverse_binds.size() != skin.joints.size()) {
    return "it needs one inverse bind matrix for each joint";
  }
  for (const int joint : skin.joints) {
    if (!is_index(joint, asset.joints.size())) return "one of its joints does not exist";
  }
  return std::ranges::all_of(skin.inverse_binds, is_finite<glm::mat4>)
             ? nullptr
             : "an inverse bind matrix is not finite";
}

const char* fault(const RawMorph& morph, const RawAsset& asset) {
  if (morph.joint != -1 && !is_index(morph.joint, asset.joints.size())) {
    return "its node does not exist";
  }
  return std::isfinite(morph.rest) ? nullptr : "its weight is not finite";
}

const char* fault(const RawCurve& curve) {
  if (curve.interpolation > Interpolation::cubic) return "its interpolation is unknown";
  if (curve.times.empty()) return "it has no keys";
  const std::size_t per_key = curve.interpolation == Interpolation::cubic ? 3 : 1;
  if (curve.values.size() != per_key * curve.times.size()) {
    return "the number of its values does not fit the number of its keys";
  }
  if (!all_finite(curve.times)) return "a key's time is not finite";
  if (!std::ranges::is_sorted(curve.times)) return "its keys' times do not ascend";
  if (!std::ranges::all_of(curve.values, is_finite<glm::vec4>)) return "a value is not finite";
  if (std::max(-curve.times.front(), curve.times.back()) > max_clip_seconds) {
    return "a key's time is past the limit of 1,000,000 seconds";
  }
  const auto is_huge = [](const glm::vec4& value) { return glm::length(value) > max_value; };
  if (std::ranges::any_of(curve.values, is_huge)) return "a value is past the limit of 1e12";
  if (curve.channel != Channel::rotation) return nullptr;
  for (std::size_t value = per_key / 2; value < curve.values.size(); value += per_key) {
    if (!can_be_normalised(curve.values[value])) return "a rotation is not a unit quaternion";
  }
  return nullptr;
}

const char* fault(const RawClip& clip, const RawAsset& asset) {
  if (!is_within(clip.duration, max_clip_seconds)) {
    return "its duration is not between 0 and 1,000,000 seconds";
  }
  for (const RawCurve& curve : clip.curves) {
    const auto targets =
        curve.channel == Channel::morph ? asset.morphs.size() : asset.joints.size();
    if (curve.channel > Channel::morph || !is_index(curve.target, targets)) {
      return "a curve's target does not exist";
    }
  }
  for (const RawEvent& event : clip.events) {
    if (!is_within(event.at, 1) || std::isnan(event.until) || event.until > 1) {
      return "an event lies outside it";
    }
  }
  const FrameTrack& track = clip.frames;
  if (track.times.size() != track.frames.size()) return "it needs one time for each frame";
  if (!all_finite(track.times) || !all_finite(track.frames)) return "a frame is not finite";
  const auto is_huge = [](double frame) { return std::abs(frame) > max_frame; };
  if (std::ranges::any_of(track.frames, is_huge)) return "a frame is past the limit of 1e9";
  return std::ranges::is_sorted(track.times) ? nullptr : "its frames' times do not ascend";
}

/// A joint that is its own ancestor, or null.
const RawJoint* find_cycle(const std::vector<RawJoint>& joints) {
  std::vector<int> reached_from(joints.size(), -1);
  for (int start = 0; std::cmp_less(start, joints.size()); ++start) {
    int joint = start;
    for (; joint >= 0 && reached_from[joint] < 0; joint = joints[joint].parent) {
      reached_from[joint] = start;
    }
    if (joint >= 0 && reached_from[joint] == start) return &joints[joint];
  }
  return nullptr;
}

std::string describe(const RawCurve& curve, const RawAsset& asset) {
  constexpr std::array channels{"translation", "rotation", "scale", "weight"};
  return fmt::format("the {} of \"{}\"", channels[static_cast<std::size_t>(curve.channel)],
                     curve.channel == Channel::morph ? asset.morphs[curve.target].name
                                                     : asset.joints[curve.target].name);
}

}  // namespace

Diagnostics validate(const RawAsset& asset, const std::string& file) {
  Diagnostics problems;
  const auto report = [&](const char* kind, const std::string& name, std::string_view cause) {
    if (problems.size() == max_problems) return;
    problems.push_back(
        {file, {}, "invalid-asset", fmt::format("{} \"{}\": {}", kind, name, cause)});
  };
  const auto check = [&](const char* kind, const auto& parts) {
    for (const auto& part : parts) {
      if (const char* cause = fault(part, asset)) report(kind, part.name, cause);
    }
  };
  check("joint", asset.joints);
  check("skin", asset.skins);
  check("morph", asset.morphs);
  check("clip", asset.clips);
  if (!problems.empty()) return problems;

  if (const RawJoint* joint = find_cycle(asset.joints)) {
    report("joint", joint->name, "it is its own ancestor");
  }
  for (const RawClip& clip : asset.clips) {
    for (const RawCurve& curve : clip.curves) {
      if (const char* cause = fault(curve)) {
        report("clip", clip.name, describe(curve, asset) + ": " + cause);
      }
    }
  }
  return problems;
}

}  // namespace segue
