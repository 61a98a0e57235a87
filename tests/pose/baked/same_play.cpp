#include "same_play.hpp"

#include <random>

#include <gtest/gtest.h>

namespace segue::test {
namespace {

/// The bytes of values, one after another.
struct Bits {
  std::string bytes;

  void add(const auto&... values) { (add_one(values), ...); }

  template <class T>
  void add_one(const T& value) {
    if constexpr (requires { std::span{value}; }) {
      add_one(value.size());
      bytes.append(reinterpret_cast<const char*>(value.data()), std::span{value}.size_bytes());
    } else {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
  }
};

std::string parts_of(const Actor& actor) {
  Bits bits;
  for (const Machine& machine : actor.graph.machines()) bits.add(machine.name);
  for (const Clip& clip : actor.graph.clips()) {
    const FrameTrack& track = clip.frames;
    bits.add(clip.name, clip.length, track.times, track.frames, track.stepped, track.format);
    bits.add(actor.rig.find_clip(clip.name).value());
    for (const auto& [name, at, until] : clip.events) bits.add(name, at, until);
  }
  for (const auto& [name, parent, rest] : actor.rig.joints()) bits.add(name, parent, rest);
  for (const auto& [name, joints, binds] : actor.rig.skins()) bits.add(name, joints, binds);
  for (const auto& [node, name, rest, joint] : actor.rig.morphs())
    bits.add(node, name, rest, joint);
  bits.add(actor.rig.clip_count(), actor.rig.clip_bytes());
  return bits.bytes;
}

std::string pose_of(const Rig& rig, const Mix& mix) {
  std::vector<glm::mat4> matrices(rig.joint_count());
  std::vector<float> morphs(rig.morphs().size());
  EXPECT_EQ(evaluate_pose(rig, mix, matrices), PoseStatus::ok);
  EXPECT_EQ(evaluate_morphs(rig, mix, morphs), PoseStatus::ok);
  Bits bits;
  bits.add(matrices, morphs);
  for (std::size_t skin = 0; skin < rig.skins().size(); ++skin) {
    matrices.resize(rig.skins()[skin].joints.size());
    EXPECT_EQ(evaluate_skinning(rig, mix, skin, matrices), PoseStatus::ok);
    bits.add(matrices);
  }
  return bits.bytes;
}

/// A clip by itself, and on layers that read which of its lanes are animated and keyed.
std::string poses_of_clip(const Rig& rig, std::uint32_t curves) {
  const LayerStyle added{LayerMode::add, LayerReference::first_frame};
  const LayerStyle keyed{.skips_single_keys = true};
  const Play below{{}, 0, 0.1F, 1};
  std::string poses;
  for (const float time : {0.0F, 0.37F, 0.9F, 1000.0F}) {
    const Play play{{}, curves, time, 1};
    for (const LayerStyle* style : {&added, &keyed}) {
      const std::array layers{Layer{{&below, 1}}, Layer{{&play, 1}, {}, style}};
      poses += pose_of(rig, {layers});
    }
    const std::array alone{Layer{{&play, 1}}};
    poses += pose_of(rig, {alone});
  }
  return poses;
}

std::string outputs_of(const Character& character, const Rig& rig) {
  Bits bits;
  for (const Play& play : character.mix().plays) {
    bits.add(play.clip, play.curves, play.time, play.weight, play.loops);
  }
  for (const Event& event : character.events()) {
    bits.add(event.kind, event.time, event.state, event.name, event.text, event.leaving);
  }
  bits.add(character.root_delta(), character.root_total(), character.hash());
  return bits.bytes + pose_of(rig, character.mix());
}

/// Makes the call that `draw` stands for, and then a step.
void act(Character& character, std::uint32_t draw) {
  const Graph& graph = character.graph();
  const auto pick = [&](const auto& items) {
    return draw / 8 % std::max<std::size_t>(items.size(), 1);
  };
  const auto state = id_at<StateId>(pick(graph.states()));
  const auto variable = id_at<VariableId>(pick(graph.variables()));
  const auto clip = id_at<ClipId>(pick(graph.clips()));
  // A call that does not fit the graph is refused, and changes nothing.
  if (draw % 8 == 0) character.request(state);
  if (draw % 8 == 1) character.teleport(state);
  if (draw % 8 == 2) character.set(variable, draw % 7 * 0.5);
  if (draw % 8 == 3) character.set(variable, draw % 3 > 0);
  if (draw % 8 == 4) character.trigger(variable);
  if (draw % 8 == 5) character.add_motion({.clip = clip, .root_motion = draw % 3 == 0});
  EXPECT_TRUE(character.update(draw % 11 * 0.03));
}

}  // namespace

void expect_same_play(const Actor& source, const Actor& baked) {
  ASSERT_TRUE(parts_of(source) == parts_of(baked));
  for (std::uint32_t curves = 0; curves < source.rig.clip_count(); ++curves) {
    ASSERT_TRUE(poses_of_clip(source.rig, curves) == poses_of_clip(baked.rig, curves)) << curves;
  }
  Character one{source.graph, 7};
  Character other{baked.graph, 7};
  std::mt19937 draws{1};
  for (int step = 0; step < 200; ++step) {
    const auto draw = static_cast<std::uint32_t>(draws());
    act(one, draw);
    act(other, draw);
    ASSERT_TRUE(outputs_of(one, source.rig) == outputs_of(other, baked.rig)) << "step " << step;
    if (step % 20 != 0) continue;
    // Each goes on from the other's snapshot, which loses nothing only if the graphs are the same.
    const std::uint64_t hash = one.hash();
    const std::string stored = one.serialize();
    ASSERT_TRUE(one.deserialize(other.serialize()) && other.deserialize(stored));
    ASSERT_EQ(one.hash(), hash);
    ASSERT_EQ(other.hash(), hash);
  }
}

}  // namespace segue::test
