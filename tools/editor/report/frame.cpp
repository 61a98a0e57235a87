#include "report/frame.hpp"

#include <array>

#include <fmt/core.h>

#include "report/base64.hpp"
#include "report/scene.hpp"

namespace segue::editor {
namespace {

/// For each joint its translation, rotation and scale; then each morph's weight.
std::string report_pose(const Rig& rig, const Mix& mix) {
  std::vector<Transform> transforms(rig.joint_count());
  std::vector<float> morphs(rig.morphs().size());
  evaluate_local_pose(rig, mix, transforms);
  evaluate_morphs(rig, mix, morphs);
  std::vector<float> numbers;
  for (const auto& [t, r, s] : transforms) {
    numbers.insert(numbers.end(), {t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z});
  }
  numbers.insert(numbers.end(), morphs.begin(), morphs.end());
  return base64(std::as_bytes(std::span{numbers}));
}

JsonText report_hop(const Graph& graph, const Hop& hop) {
  return JsonText::object({{"transition", index(hop.transition)},
                           {"from", index(hop.from)},
                           {"to", report_id(hop.to)},
                           {"starts", hop.starts},
                           {"why", explain(graph, hop)}});
}

JsonText report_exit(const Graph& graph, const Hop& exit, double phase) {
  JsonText report = report_hop(graph, exit);
  if (const std::optional<Window> window = window_in_phase(graph, exit.from, exit.transition)) {
    const Progress still{{Ramp{Time{}, phase, 0}}, never, Progress::Kind::length};
    report.add("isOpen", next_opening(*window, still, Time{}, Time{}) == Time{});
  }
  return report;
}

JsonText report_machine(const Character& character, GraphId id) {
  const Graph& graph = character.graph();
  const double phase = character.phase(id);
  const auto activation = [](const Activation& each) {
    return JsonText::object({{"state", index(each.state)}, {"weight", each.weight}});
  };
  const auto exit = [&](const Hop& hop) { return report_exit(graph, hop, phase); };
  const StateId target = character.target(id);
  return JsonText::object({
      {"current", index(character.current(id))},
      {"phase", phase},
      {"activations", JsonText::array(character.activations(id), activation)},
      {"exits", JsonText::array(character.exits(id), exit)},
      {"plan", target == StateId::none ? nullptr : report_plan(graph, character.plan(target))},
  });
}

JsonText report_value(const Character& character, const Variable& variable) {
  const auto id = id_at<VariableId>(&variable - character.graph().variables().data());
  return std::visit([](auto value) { return JsonText{value}; }, *character.get(id));
}

}  // namespace

JsonText report_frame(const Character& character, const Rig& rig, double time) {
  const Graph& graph = character.graph();
  const auto machine = [&](const Machine& each) {
    return report_machine(character, id_at<GraphId>(&each - graph.machines().data()));
  };
  const auto play = [](const Play& each) {
    return JsonText::object({{"clip", index(each.clip)}, {"weight", each.weight}});
  };
  const auto value = [&](const Variable& each) { return report_value(character, each); };
  const auto [move, yaw] = character.root_total();
  return JsonText::object({
      {"time", time},
      {"machines", JsonText::array(graph.machines(), machine)},
      {"plays", JsonText::array(character.mix().plays, play)},
      {"values", JsonText::array(graph.variables(), value)},
      {"pose", report_pose(rig, character.mix())},
      {"travel", JsonText::array(std::array{move.x, move.y, move.z, yaw})},
  });
}

JsonText report_plan(const Graph& graph, const Plan& plan) {
  const auto hop = [&](const Hop& each) { return report_hop(graph, each); };
  return JsonText::object({{"target", report_id(plan.target)},
                           {"status", to_string(plan.status)},
                           {"hops", JsonText::array(plan.hops, hop)},
                           {"eta", plan.eta},
                           {"exact", plan.exact},
                           {"why", explain(graph, plan)}});
}

JsonText report_mark(double time, std::string_view kind, std::string_view text) {
  return JsonText::object({{"time", time}, {"kind", kind}, {"text", text}});
}

std::optional<JsonText> report_event(const Graph& graph, const Event& event, double time) {
  switch (event.kind) {
    case Event::Kind::point:
      return report_mark(time, "event", event.name);
    case Event::Kind::span_start:
      return report_mark(time, "event", fmt::format("{} starts", event.name));
    case Event::Kind::span_end:
      return report_mark(time, "event", fmt::format("{} ends", event.name));
    case Event::Kind::report:
      return report_mark(time, "report", fmt::format("{}: {}", event.name, event.text));
    case Event::Kind::request_ended:
      if (event.state == StateId::none || event.graph != GraphId::root) return {};
      return report_mark(
          time, "command",
          fmt::format("{}: {}", graph.state(event.state).name, to_string(event.status)));
    default:
      return {};
  }
}

}  // namespace segue::editor
