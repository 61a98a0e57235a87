#include <segue/scenario/timeline.hpp>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <segue/scenario/json_text.hpp>
#include <segue/scenario/stage.hpp>

#include "timeline_event.hpp"

namespace segue::scenario {
namespace {

JsonText local_name(const Graph& graph, StateId state) {
  return state == StateId::none ? JsonText{nullptr} : JsonText{graph.local_name(state)};
}

JsonText plays(const Stage& stage) {
  const Mix mix = stage.character().mix();
  std::vector<JsonText> plays;
  for (std::size_t layer = 0; layer < mix.layers.size(); ++layer) {
    for (const Play& play : mix.layers[layer].plays) {
      const Clip& clip = stage.graph().clip(play.clip);
      JsonText& item = plays.emplace_back(
          JsonText::object({{"clip", clip.name}, {"time", play.time}, {"weight", play.weight}}));
      if (!clip.frames.times.empty()) item.add("frame", frame_at(clip.frames, play.time));
      if (layer > 0) item.add("layer", layer);
      if (mix.layers[layer].weight != 1) item.add("layer_weight", mix.layers[layer].weight);
    }
  }
  return JsonText::array(plays);
}

JsonText joints(const Stage& stage) {
  const std::vector<glm::mat4> matrices = stage.joints();
  JsonText joints = JsonText::object();
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    joints.add(stage.actor().rig.joints()[i].name,
               JsonText::array(std::span{glm::value_ptr(matrices[i]), 16}));
  }
  return joints;
}

JsonText morphs(const Stage& stage) {
  const std::span<const RawMorph> targets = stage.actor().rig.morphs();
  const std::vector<float> weights = stage.morphs();
  JsonText morphs = JsonText::object();
  for (std::size_t first = 0, end = 0; first < targets.size(); first = end) {
    while (end < targets.size() && targets[end].node == targets[first].node) ++end;
    morphs.add(targets[first].node,
               JsonText::array(std::span{weights}.subspan(first, end - first)));
  }
  return morphs;
}

JsonText exits(const Stage& stage, GraphId graph) {
  return JsonText::array(stage.character().exits(graph), [&](const Hop& exit) {
    return JsonText::object({{"to", local_name(stage.graph(), exit.to)},
                             {"starts", exit.starts},
                             {"reason", explain(stage.graph(), exit)}});
  });
}

class JsonTimeline final : public Observer {
 public:
  explicit JsonTimeline(WriteLine write) : write_{std::move(write)} {}

  void event(const Stage& stage, const Event& event) override {
    const Graph& graph = stage.graph();
    const auto in_graph = [&](std::string_view type) {
      return line(event.time, type).add("graph", graph.machine(event.graph).name);
    };
    switch (event.kind) {
      case Event::Kind::transition: {
        JsonText moved = in_graph("transition");
        moved.add("from", local_name(graph, event.from)).add("to", local_name(graph, event.state));
        return write(event.name.empty() ? moved : moved.add("cause", event.name));
      }
      case Event::Kind::request_ended:
        return write(
            in_graph(to_string(event.status)).add("state", local_name(graph, event.state)));
      case Event::Kind::point:
      case Event::Kind::span_start:
      case Event::Kind::span_end:
        return write(named(graph, event));
      case Event::Kind::report:
        return write(in_graph("report")
                         .add("state", local_name(graph, event.state))
                         .add("code", event.name)
                         .add("message", event.text));
      default:
        return;
    }
  }

  void planned(const Stage& stage, const Plan& plan, bool /*requested*/) override {
    const Graph& graph = stage.graph();
    const auto hop_name = [&](const Hop& hop) { return local_name(graph, hop.to); };
    JsonText answer = line(stage.character().now(), "plan");
    answer.add("graph", graph.machine(graph.state(plan.target).graph).name)
        .add("target", local_name(graph, plan.target))
        .add("status", to_string(plan.status))
        .add("route", JsonText::array(plan.hops, hop_name))
        .add("eta", plan.eta)
        .add("exact", plan.exact);
    write(plan.status == Status::planned ? answer : answer.add("reason", explain(graph, plan)));
  }

  void checked(const Stage& stage, const Expectation& expectation) override {
    if (expectation.held) return;
    write(line(stage.character().now(), "failed_expectation")
              .add("line", stage.position().line)
              .add("command", stage.command())
              .add("expected", expectation.expected)
              .add("actual", expectation.actual));
  }

  void print(const Stage& stage, Print what, GraphId graph) override {
    const Character& character = stage.character();
    const Time now = character.now();
    switch (what) {
      case Print::mix:
        return write(line(now, "mix").add("plays", plays(stage)));
      case Print::pose:
        return write(line(now, "pose").add("joints", joints(stage)).add("morphs", morphs(stage)));
      case Print::hash:
        return write(line(now, "hash").add("hash", fmt::format("{:016x}", character.hash())));
      case Print::why:
        return write(line(now, "why")
                         .add("graph", stage.graph().machine(graph).name)
                         .add("state", local_name(stage.graph(), character.current(graph)))
                         .add("exits", exits(stage, graph)));
    }
  }

 private:
  static JsonText line(Time time, std::string_view type) {
    return JsonText::object({{"t", to_seconds(time)}, {"type", type}});
  }

  static JsonText named(const Graph& graph, const Event& event) {
    JsonText named = line(event.time, event.kind == Event::Kind::span_end ? "span_end" : "event");
    named.add("name", event.name).add("leaving", event.leaving);
    if (const std::string_view text = own_text(graph, event); !text.empty()) {
      named.add("text", text);
    }
    if (event.value != 0) named.add("value", event.value);
    return named;
  }

  void write(const JsonText& object) { write_(object.text()); }

  WriteLine write_;
};

}  // namespace

std::unique_ptr<Observer> json_timeline(WriteLine write) {
  return std::make_unique<JsonTimeline>(std::move(write));
}

}  // namespace segue::scenario
