#include <algorithm>
#include <cmath>
#include <span>
#include <sstream>

#include <assimp/scene.h>

#include "formats.hpp"
#include "importing/refusal.hpp"
#include "scene.hpp"

namespace segue::assimp {
namespace {

using namespace importing;

constexpr std::string_view frames_label = "Frames:";

/// Assimp silently drops the position channels of a joint that does not have all six channels.
void check_hierarchy(std::string_view text) {
  std::istringstream words{std::string{text.substr(0, text.find(frames_label))}};
  std::string word;
  if (!(words >> word) || word != "HIERARCHY") refuse("a BVH file starts with HIERARCHY");
  std::string joint;
  int channels = 0;
  while (words >> word) {
    if (word == "ROOT" || word == "JOINT") words >> joint;
    if (word == "CHANNELS") words >> channels;
    if (word.substr(1) != "position" || channels == 6) continue;
    refuse_as("unsupported", fmt::format("joint \"{}\" has position channels, but not all six "
                                         "channels of position and rotation",
                                         joint));
  }
}

/// Assimp makes room for the frames before it reads them.
void check_frame_count(std::string_view text) {
  const std::size_t at = text.find(frames_label);
  if (at == std::string_view::npos) return;
  double frames = 0;
  std::istringstream{std::string{text.substr(at + frames_label.size(), 64)}} >> frames;
  if (frames >= 0 && frames < static_cast<double>(text.size() - at)) return;
  refuse("the file cannot hold {} frames", frames);
}

glm::vec4 to_glm(const aiVector3D& v) { return {v.x, v.y, v.z, 0}; }
glm::vec4 to_glm(const aiQuaternion& q) { return {q.x, q.y, q.z, q.w}; }

template <class Key>
RawCurve to_curve(int joint, Channel channel, std::span<Key> keys, double frames_a_second) {
  RawCurve curve{joint, channel};
  curve.times.reserve(keys.size());
  curve.values.reserve(keys.size());
  for (const Key& key : keys) {
    curve.times.push_back(static_cast<float>(key.mTime / frames_a_second));
    curve.values.push_back(to_glm(key.mValue));
  }
  return curve;
}

RawClip read_motion(const aiAnimation& motion, const std::vector<RawJoint>& joints) {
  const double rate = motion.mTicksPerSecond;
  if (!std::isnormal(rate) || rate < 0) refuse("the frame time must be above 0");
  RawClip clip{.name = motion.mName.C_Str()};
  clip.duration = checked_duration(motion.mDuration / rate, clip.name);
  // Channels come in the joints' order, which tells apart joints of one name.
  auto next = joints.begin();
  for (const aiNodeAnim* keys : std::span{motion.mChannels, motion.mNumChannels}) {
    next = std::ranges::find(next, joints.end(), keys->mNodeName.C_Str(), &RawJoint::name);
    if (next == joints.end()) refuse("the motion does not fit the hierarchy");
    const glm::vec4 offset{next->rest.translation, 0};
    const auto joint = static_cast<int>(next++ - joints.begin());
    const std::span positions{keys->mPositionKeys, keys->mNumPositionKeys};
    if (positions.size() > 1 || to_glm(positions[0].mValue) != offset) {
      clip.curves.push_back(to_curve(joint, Channel::translation, positions, rate));
    }
    const std::span rotations{keys->mRotationKeys, keys->mNumRotationKeys};
    clip.curves.push_back(to_curve(joint, Channel::rotation, rotations, rate));
  }
  return clip;
}

}  // namespace

RawAsset read_bvh(const ImportRequest& request) {
  const std::string text = or_refuse(decode_text(request.bytes, path_text(request.path)));
  check_hierarchy(text);
  check_frame_count(text);
  const Scene scene{text, "bvh"};
  RawAsset asset = scene.rig();
  const aiAnimation& motion = *scene.get().mAnimations[0];
  // With no frames, Assimp makes up a key, and its count of intervals wraps round.
  if (motion.mDuration < motion.mChannels[0]->mNumRotationKeys) {
    asset.clips.push_back(read_motion(motion, asset.joints));
  }
  alias_only_clip(asset, request.path);
  return asset;
}

}  // namespace segue::assimp
