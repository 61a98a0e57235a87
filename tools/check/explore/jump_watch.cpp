#include "explore/jump_watch.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <segue/scenario/rounded.hpp>
#include <segue/scenario/stage.hpp>

namespace segue::check {
namespace {

constexpr Time instant = to_time(0.00002);
/// What a clip's weight and weighted time may change by in an instant, and still be running on.
constexpr float smooth_change = 0.01F;
/// For each step. Only a rig that shakes wildly needs more.
constexpr int most_looks = 1000;

}  // namespace

JumpWatch::JumpWatch(const Actor& actor, const scenario::Harness& harness, std::uint64_t seed,
                     float least, FirstFault& first)
    : actor_{actor},
      least_{least},
      first_{first},
      game_{harness.make_game ? harness.make_game() : nullptr},
      understudy_{actor.graph, seed, game_.get()} {}

void JumpWatch::stepping(const scenario::Stage& stage, double /*seconds*/) {
  stage.character().save(snapshot_);
  before_ = capture(stage.character());
  looks_ = 0;
}

void JumpWatch::stepped(const scenario::Stage& stage) {
  search(before_, capture(stage.character()));
}

JumpWatch::Moment JumpWatch::capture(const Character& character) const {
  Moment moment{character.now(), std::vector<glm::mat4>(actor_.rig.joint_count())};
  const Mix mix = character.mix();
  evaluate_pose(actor_.rig, mix, moment.joints);
  for (const Layer& layer : mix.layers) {
    for (const Play& play : layer.plays) {
      moment.clips.try_emplace(play.clip, 0.0F).first->second +=
          layer.weight * play.weight * glm::vec2{1, play.time};
    }
  }
  for (std::size_t graph = 0; graph < actor_.graph.machines().size(); ++graph) {
    moment.states.push_back(character.current(id_at<GraphId>(graph)));
  }
  return moment;
}

void JumpWatch::search(const Moment& from, const Moment& to) {
  std::size_t joint = 0;
  float farthest = 0;
  for (std::size_t i = 0; i < from.joints.size(); ++i) {
    const float distance = glm::distance(from.joints[i][3], to.joints[i][3]);
    if (distance > farthest) joint = i;
    farthest = std::max(farthest, distance);
  }
  if (farthest < least_ || first_.get()) return;
  if (to.time - from.time <= instant) return judge(from, to, joint, farthest);

  if (++looks_ > most_looks) return;
  const Time half = from.time + (to.time - from.time) / 2;
  if (!understudy_.restore(snapshot_) || !understudy_.update(to_seconds(half - before_.time))) {
    return;
  }
  const Moment middle = capture(understudy_);
  if (middle.time <= from.time || middle.time >= to.time) return;
  search(from, middle);
  search(middle, to);
}

void JumpWatch::judge(const Moment& from, const Moment& to, std::size_t joint, float distance) {
  std::map<ClipId, glm::vec2> changes = to.clips;
  for (const auto& [clip, sums] : from.clips) changes.try_emplace(clip, 0.0F).first->second -= sums;
  const auto size = [](const auto& change) { return glm::length(change.second); };
  const auto most = std::ranges::max_element(changes, {}, size);
  // Where the mix runs on smoothly, a clip has a stepped curve, as its animator meant.
  if (most == changes.end() || size(*most) < smooth_change) return;

  const Graph& graph = actor_.graph;
  const auto plays_it = [&](StateId state) {
    return std::ranges::count(graph.state(state).clips, most->first) > 0;
  };
  std::size_t culprit = 0;
  for (std::size_t i = 0; i < to.states.size(); ++i) {
    if (plays_it(from.states[i]) || plays_it(to.states[i])) culprit = i;
  }
  const State& left = graph.state(from.states[culprit]);
  const State& entered = graph.state(to.states[culprit]);
  const std::string where = &left == &entered
                                ? fmt::format(R"(in "{}")", entered.name)
                                : fmt::format(R"(from "{}" to "{}")", left.name, entered.name);
  const std::string& name = actor_.rig.joints()[joint].name;
  const glm::vec4& place = from.joints[joint][3];
  const std::string stays =
      fmt::format("expect joint {} {} {} {} +- {}\n", scenario::spell(name), rounded(place.x, 4),
                  rounded(place.y, 4), rounded(place.z, 4), rounded(least_ / 2));
  first_.offer({"pose-jump", to.states[culprit],
                fmt::format(R"(joint "{}" jumps by {} {})", name, rounded(distance, 3), where),
                from.time, stays + "step 0.0002\n" + stays});
}

}  // namespace segue::check
