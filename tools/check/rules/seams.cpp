// Loops whose two ends show different poses.

#include <cmath>
#include <map>
#include <tuple>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include <segue/scenario/rounded.hpp>

#include "rig_size.hpp"
#include "rules/rules.hpp"

namespace segue::check {
namespace {

// The smallest gaps that are reported.
constexpr float least_move = 0.005F;  ///< Of the rig's size.
constexpr float least_degrees = 2;
constexpr float least_change = 0.02F;  ///< Of a scale or a morph's weight.

struct Pose {
  std::vector<Transform> locals;
  std::vector<glm::mat4> matrices;
  std::vector<float> morphs;

  Pose(const Rig& rig, const Play& play)
      : locals(rig.joint_count()), matrices(rig.joint_count()), morphs(rig.morphs().size()) {
    const Layer layer{{&play, 1}};
    const Mix mix{{&layer, 1}, layer.plays};
    evaluate_local_pose(rig, mix, locals);
    evaluate_pose(rig, mix, matrices);
    evaluate_morphs(rig, mix, morphs);
  }
};

/// The widest gap between two poses, in words, or nothing. Joints are compared in their parents'
/// frames, so that the one named is the one to mend, not one that it carries along.
std::string widest_gap(const Rig& rig, float size, const Pose& from, const Pose& to) {
  float widest = 1;
  std::string words;
  const auto consider = [&](float gap, float least, const char* format, const std::string& name) {
    if (gap <= least * widest) return;
    widest = gap / least;
    words = fmt::format(fmt::runtime(format), name, rounded(gap, 3));
  };
  for (std::size_t i = 0; i < rig.joint_count(); ++i) {
    const RawJoint& joint = rig.joints()[i];
    const Transform& a = from.locals[i];
    const Transform& b = to.locals[i];
    glm::vec4 move{b.translation - a.translation, 0.0F};
    if (joint.parent >= 0) move = from.matrices[static_cast<std::size_t>(joint.parent)] * move;
    const float alike = std::min(std::abs(glm::dot(a.rotation, b.rotation)), 1.0F);
    consider(glm::length(move), least_move * size, R"(joint "{}" jumps by {})", joint.name);
    consider(glm::degrees(2 * std::acos(alike)), least_degrees, R"(joint "{}" turns by {} degrees)",
             joint.name);
    consider(glm::distance(a.scale, b.scale), least_change * glm::length(a.scale + b.scale) / 2,
             R"(the scale of joint "{}" changes by {})", joint.name);
  }
  for (std::size_t i = 0; i < from.morphs.size(); ++i) {
    consider(std::abs(to.morphs[i] - from.morphs[i]), least_change, R"(morph "{}" changes by {})",
             rig.morphs()[i].name);
  }
  return words;
}

}  // namespace

void find_loop_seams(Survey& survey) {
  const float size = rig_size(survey.rig);
  std::map<std::tuple<std::uint32_t, double, double>, std::string> gaps;
  for (std::size_t i = 0; i < survey.graph.states().size(); ++i) {
    const auto id = id_at<StateId>(i);
    for (const RunningClip& looped : survey.graph.state(id).running) {
      if (!looped.loop) continue;
      const Clip& clip = survey.graph.clip(looped.clip);
      const auto pose_at = [&](double phase) {
        const auto time = static_cast<float>(phase * to_seconds(clip.length));
        return Pose{survey.rig, {looped.clip, looped.curves, time, 1}};
      };
      const Loop& loop = looped.loop;
      const auto [gap, is_new] = gaps.try_emplace({looped.curves, loop.start, loop.end});
      if (is_new) {
        gap->second = widest_gap(survey.rig, size, pose_at(loop.end), pose_at(loop.start));
      }
      if (gap->second.empty()) continue;
      survey.warn(id, TransitionId::none, "loop-seam",
                  fmt::format(R"({} as {} loops "{}" from phase {} back to {})", gap->second,
                              survey.name(id), clip.name, loop.end, loop.start));
    }
  }
}

}  // namespace segue::check
