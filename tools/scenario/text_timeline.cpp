#include <segue/scenario/timeline.hpp>

#include <cmath>

#include <fmt/core.h>

#include <segue/scenario/rounded.hpp>
#include <segue/scenario/stage.hpp>

#include "timeline_event.hpp"

namespace segue::scenario {
namespace {

std::string shown(double value) { return rounded(value, 3); }

/// A reload can take away the state that an event concerns.
std::string_view state_name(const Graph& graph, StateId state, std::string_view none = "(gone)") {
  return state == StateId::none ? none : graph.state(state).name;
}

std::string describe_event(const Graph& graph, const Event& event) {
  std::string text{event.name};
  if (event.kind == Event::Kind::span_start) text += " starts";
  if (event.kind == Event::Kind::span_end) text += " ends";
  if (const std::string_view own = own_text(graph, event); !own.empty()) text += ' ' + spell(own);
  if (event.value != 0) text += ' ' + shown(event.value);
  return event.leaving ? text + " (leaving)" : text;
}

std::string describe_transition(const Graph& graph, const Event& event) {
  const std::string text =
      fmt::format("{} -> {}", state_name(graph, event.from), state_name(graph, event.state));
  if (event.transition == TransitionId::none) return fmt::format("{} ({})", text, event.name);
  const Time blend = graph.transition(event.transition).duration;
  return blend == Time{} ? text : fmt::format("{} over {} s", text, shown(to_seconds(blend)));
}

std::string describe_plan(const Graph& graph, const Plan& plan) {
  std::string text{state_name(graph, plan.target)};
  if (plan.status != Status::planned) return text + ": " + explain(graph, plan);
  text += fmt::format(" in {}{} s", plan.exact ? "" : "about ", shown(plan.eta));
  for (std::size_t i = 0; i + 1 < plan.hops.size(); ++i) {
    text += fmt::format("{} {}", i == 0 ? ", by way of" : ",", graph.local_name(plan.hops[i].to));
  }
  return text;
}

class TextTimeline final : public Observer {
 public:
  explicit TextTimeline(WriteLine write) : write_{std::move(write)} {}

  void started(const Stage& stage) override {
    for (const Machine& machine : stage.graph().machines()) {
      write(stage, "start", state_name(stage.graph(), stage.graph().state(machine.start).start));
    }
  }

  void command(const Stage& stage) override {
    // These show by their results.
    for (const std::string_view quiet : {"wait", "step", "expect", "print"}) {
      if (stage.command().substr(0, stage.command().find_first_of(" \t")) == quiet) return;
    }
    write(stage, ">", stage.command());
  }

  void event(const Stage& stage, const Event& event) override {
    const Graph& graph = stage.graph();
    switch (event.kind) {
      case Event::Kind::transition:
        return write(event.time, "transition", describe_transition(graph, event));
      case Event::Kind::request_ended:
        return write(event.time, to_string(event.status), state_name(graph, event.state));
      case Event::Kind::point:
      case Event::Kind::span_start:
      case Event::Kind::span_end:
        return write(event.time, "event", describe_event(graph, event));
      case Event::Kind::report:
        return write(
            event.time, "report",
            fmt::format("{} in {}: {}", event.name, state_name(graph, event.state), event.text));
      default:
        return;
    }
  }

  void planned(const Stage& stage, const Plan& plan, bool /*requested*/) override {
    write(stage, to_string(plan.status), describe_plan(stage.graph(), plan));
  }

  void checked(const Stage& stage, const Expectation& expectation) override {
    if (expectation.held) return write(stage, "ok", stage.command());
    write(stage, "FAILED", fmt::format("{}: actual {}", stage.command(), expectation.actual));
  }

  void print(const Stage& stage, Print what, GraphId graph) override {
    switch (what) {
      case Print::mix:
        return print_mix(stage);
      case Print::pose:
        return print_pose(stage);
      case Print::hash:
        return write(stage, "hash", fmt::format("{:016x}", stage.character().hash()));
      case Print::why:
        return print_why(stage, graph);
    }
  }

 private:
  void print_mix(const Stage& stage) {
    const Mix mix = stage.character().mix();
    if (mix.plays.empty()) write(stage, "mix", "nothing plays");
    for (std::size_t i = 0; i < mix.layers.size(); ++i) {
      for (const Play& play : mix.layers[i].plays) {
        const Clip& clip = stage.graph().clip(play.clip);
        std::string text =
            fmt::format("{} at {} s, weight {}", clip.name, shown(play.time), shown(play.weight));
        if (!clip.frames.times.empty()) {
          text += ", frame " + shown(frame_at(clip.frames, play.time));
        }
        if (i > 0) {
          text += fmt::format(", on layer {} of weight {}", i, shown(mix.layers[i].weight));
        }
        write(stage, "mix", text);
      }
    }
  }

  void print_pose(const Stage& stage) {
    const Rig& rig = stage.actor().rig;
    const std::vector<glm::mat4> joints = stage.joints();
    const std::vector<float> morphs = stage.morphs();
    if (joints.empty() && morphs.empty()) write(stage, "pose", "the graph has no skeleton");
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const glm::vec4& at = joints[i][3];
      write(stage, "joint",
            fmt::format("{} {} {} {}", spell(rig.joints()[i].name), shown(at.x), shown(at.y),
                        shown(at.z)));
    }
    for (std::size_t i = 0; i < morphs.size(); ++i) {
      write(stage, "morph", fmt::format("{} {}", spell(rig.morphs()[i].name), shown(morphs[i])));
    }
  }

  void print_why(const Stage& stage, GraphId id) {
    const Graph& graph = stage.graph();
    const std::string_view from = state_name(graph, stage.character().current(id));
    const std::vector<Hop> exits = stage.character().exits(id);
    if (exits.empty()) write(stage, "why", fmt::format("{} has no exits", from));
    for (const Hop& exit : exits) {
      const bool waits = exit.starts > 0 && std::isfinite(exit.starts);
      write(stage, "why",
            fmt::format("{} -> {}: {}{}", from, state_name(graph, exit.to, "(back)"),
                        explain(graph, exit),
                        waits ? fmt::format(", for {} s", shown(exit.starts)) : ""));
    }
  }

  void write(const Stage& stage, std::string_view kind, std::string_view text) {
    write(stage.character().now(), kind, text);
  }

  void write(Time time, std::string_view kind, std::string_view text) {
    write_(fmt::format("{:8.3f}  {:<11} {}", to_seconds(time), kind, printable(text)));
  }

  WriteLine write_;
};

}  // namespace

std::unique_ptr<Observer> text_timeline(WriteLine write) {
  return std::make_unique<TextTimeline>(std::move(write));
}

}  // namespace segue::scenario
