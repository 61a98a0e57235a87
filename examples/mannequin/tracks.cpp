#include "tracks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "solver.hpp"

namespace mannequin {
namespace {

using Value = std::vector<float>;

struct Frame {
  Pose pose;
  std::array<Transform, joint_count> joints;
};

/// Something that a clip can move.
struct Channel {
  std::size_t node;
  std::string path;
  bool upper_body;
  Value rest;
  std::function<Value(const Frame&)> read;
};

Value numbers(glm::vec3 v) { return {v.x, v.y, v.z}; }
Value numbers(glm::quat q) { return {q.x, q.y, q.z, q.w}; }

const glm::quat unturned{1, 0, 0, 0};

Transform local(const Frame& frame, Joint joint) {
  const Transform& own = frame.joints[joint];
  if (joint == root) return own;
  const Transform& parent = frame.joints[skeleton[joint].parent];
  return {parent.to_local(own.position), glm::conjugate(parent.rotation) * own.rotation};
}

void add_joint_channels(std::vector<Channel>& channels, Joint joint) {
  channels.push_back({joint, "rotation", joint >= spine, numbers(unturned),
                      [=](const Frame& frame) { return numbers(local(frame, joint).rotation); }});
  if (joint > hips) return;
  channels.push_back({joint, "translation", false, numbers(rest_offset(joint)),
                      [=](const Frame& frame) { return numbers(local(frame, joint).position); }});
}

void add_prop_channels(std::vector<Channel>& channels, const Prop& prop, std::size_t node) {
  const auto scale = [&prop](const Frame& frame) {
    if (prop.parent == root) return Value(3, frame.pose.seat);
    return Value(3, frame.pose.held == prop.name ? 1 : 0);
  };
  const auto grip = [&prop](const Frame& frame) {
    if (frame.pose.held != prop.name) return numbers(unturned);
    const glm::quat in_scene = frame.joints[chest].rotation * frame.pose.grip;
    return numbers(glm::conjugate(frame.joints[prop.parent].rotation) * in_scene);
  };
  const bool upper_body = prop.parent >= spine;
  channels.push_back({node, "scale", upper_body, Value(3, prop.shown_at_rest ? 1 : 0), scale});
  channels.push_back({node, "rotation", upper_body, numbers(unturned), grip});
}

std::vector<Channel> all_channels(std::span<const Prop> props) {
  std::vector<Channel> channels;
  std::size_t node = 0;
  while (node < joint_count) add_joint_channels(channels, static_cast<Joint>(node++));
  for (const Prop& prop : props) add_prop_channels(channels, prop, node++);
  channels.push_back({node, "weights", false, {0, 0}, [](const Frame& frame) {
                        return Value{frame.pose.smile, frame.pose.blink};
                      }});
  return channels;
}

/// Long clips are the slow ones, so half as many keys a second serve them.
std::vector<Frame> sample_frames(const Clip& clip) {
  const long steps = std::lround(clip.seconds * (clip.seconds >= 1.5F ? 15.0F : 30.0F));
  std::vector<Frame> frames;
  for (long i = 0; i <= steps; ++i) {
    const Pose pose = clip.pose(static_cast<float>(i) / static_cast<float>(steps));
    frames.push_back({pose, solve(pose)});
  }
  return frames;
}

/// q and -q are the same rotation: picks the one nearer to the key before.
void keep_to_short_arcs(std::vector<Value>& keys, Value previous) {
  for (Value& key : keys) {
    if (std::inner_product(key.begin(), key.end(), previous.begin(), 0.0F) < 0) {
      std::ranges::transform(key, key.begin(), std::negate{});
    }
    previous = key;
  }
}

bool stays_at(const std::vector<Value>& keys, const Value& value) {
  const auto close = [](float a, float b) { return std::abs(a - b) < 1e-5F; };
  return std::ranges::all_of(
      keys, [&](const Value& key) { return std::ranges::equal(key, value, close); });
}

}  // namespace

std::vector<Track> sample_tracks(const Clip& clip, std::span<const Prop> props) {
  const std::vector<Frame> frames = sample_frames(clip);
  std::vector<Track> tracks;
  for (const Channel& channel : all_channels(props)) {
    std::vector<Value> keys(frames.size());
    std::ranges::transform(frames, keys.begin(), channel.read);
    if (channel.path == "rotation") keep_to_short_arcs(keys, channel.rest);
    if (clip.upper_body ? !channel.upper_body : stays_at(keys, channel.rest)) continue;
    if (stays_at(keys, keys.front())) keys.resize(2);

    Track& track = tracks.emplace_back(Track{channel.node, channel.path, channel.rest.size()});
    for (const Value& key : keys) track.values.insert(track.values.end(), key.begin(), key.end());
  }
  return tracks;
}

}  // namespace mannequin
