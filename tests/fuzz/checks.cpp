#include "fuzz/checks.hpp"

#include <cmath>
#include <stdexcept>

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace segue::fuzz {
namespace {

bool is_within(double number, double least, double most) {
  return number >= least && number <= most;
}

void check_standing(const Character& character, GraphId graph) {
  require(is_within(character.phase(graph), 0, 1), "a phase is from 0 to 1");
  require(character.graph().state(character.current(graph)).graph == graph,
          "a graph is in one of its own states");
  double total = 0;
  for (const Activation& activation : character.activations(graph)) {
    require(is_within(activation.weight, 0, 1.0001), "a state's weight is from 0 to 1");
    total += activation.weight;
  }
  require(std::abs(total - 1) < 1e-4, "the states' weights sum to 1");
}

void check_mix(const Graph& graph, const Mix& mix) {
  for (const Play& play : mix.plays) {
    require(std::isfinite(play.weight) && play.weight >= 0, "a play's weight is a number from 0");
    require(is_within(play.time, 0, static_cast<float>(to_seconds(graph.clip(play.clip).length))),
            "a play's time is within its clip");
  }
}

void check_events(const Graph& graph, std::span<const Event> events) {
  for (const Event& event : events) {
    require(event.state == StateId::none || index(event.state) < graph.states().size(),
            "an event names a state of the graph");
    static_cast<void>(printable(event.name) + printable(event.text));
  }
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error{fmt::format("broken promise: {}", promise)};
}

void check_refusal(const Diagnostics& problems) {
  require(std::ranges::count(problems, Severity::error, &Diagnostic::severity) > 0,
          "a refusal has an error");
  for (const Diagnostic& problem : problems) {
    const std::string text = to_string(problem);
    require(!problem.code.empty() && !problem.message.empty(), "a problem is described: " + text);
    require(problem.code != "load-failed", "no exception escapes: " + text);
  }
}

void check_pose(const Rig& rig, const Mix& mix) {
  const auto ok = [](PoseStatus status) { require(status == PoseStatus::ok, "a mix has a pose"); };
  std::vector<glm::mat4> matrices(rig.joint_count());
  ok(evaluate_pose(rig, mix, matrices));
  std::vector<float> weights(rig.morphs().size());
  ok(evaluate_morphs(rig, mix, weights));
  if (rig.skins().empty()) return;
  std::vector<glm::mat3x4> skinning(rig.skins().front().joints.size());
  ok(evaluate_skinning(rig, mix, 0, skinning));
}

void check_outputs(const Character& character, const Rig& rig) {
  const Graph& graph = character.graph();
  for (std::size_t i = 0; i < graph.machines().size(); ++i) {
    check_standing(character, id_at<GraphId>(i));
  }
  check_events(graph, character.events());
  check_events(graph, character.pending_events());
  const Travel travel = character.root_total();
  require(!std::isnan(glm::length(travel.translation) + travel.yaw), "root travel is a number");
  const Mix mix = character.mix();
  check_mix(graph, mix);
  check_pose(rig, mix);
}

}  // namespace segue::fuzz
