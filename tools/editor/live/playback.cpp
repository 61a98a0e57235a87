#include "live/playback.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <segue/scenario/rounded.hpp>

namespace segue::editor {
namespace {

using scenario::spell;

constexpr std::size_t max_moments = 10'000;
constexpr std::size_t max_moment_bytes = std::size_t{256} << 20;

}  // namespace

Playback::Playback(const Graph& graph) : character_{graph} { keep_moment(); }

void Playback::keep_moment() {
  const std::size_t room = max_moment_bytes / (character_.graph().block_bytes() + 1);
  while (moments_.size() >= std::min(max_moments, room)) moments_.pop_front();
  Moment& moment = moments_.emplace_back();
  moment.time = time_;
  moment.inputs = inputs_.size();
  character_.save(moment.snapshot);
}

void Playback::let_go_of_future() {
  if (!rewound_to_) return;
  moments_.resize(*std::exchange(rewound_to_, {}) + 1);
  inputs_.resize(moments_.back().inputs);
}

Result<void> Playback::step(double seconds) {
  return character_.update(seconds).map([&](double unused) {
    let_go_of_future();
    time_ += to_time(seconds - unused);
    keep_moment();
  });
}

Result<void> Playback::give(const std::string& command, const std::function<Result<void>()>& call) {
  const std::string expectations = expect_states();
  return call().map([&] {
    let_go_of_future();
    inputs_.push_back({time_, expectations, command});
  });
}

Result<void> Playback::request(const std::string& state) {
  const Graph& graph = character_.graph();
  return give("request " + spell(state), [&] {
    return graph.find_state(state).and_then([&](StateId target) -> Result<void> {
      const Plan plan = character_.request(target);
      if (plan.status == Status::planned || plan.status == Status::blocked) return {};
      return failure({}, "no-route", explain(graph, plan));
    });
  });
}

Result<void> Playback::teleport(const std::string& state) {
  return give("teleport " + spell(state), [&] { return character_.teleport(state); });
}

Result<void> Playback::cancel(const std::string& graph) {
  return give("cancel " + spell(graph), [&] {
    return character_.graph().find_graph(graph).and_then(
        [&](GraphId id) { return character_.cancel(id); });
  });
}

Result<void> Playback::set(const std::string& variable, const scenario::Literal& value) {
  return give(fmt::format("set {} {}", spell(variable), scenario::spell_value(value)),
              [&] { return character_.set(variable, scenario::to_value(value)); });
}

Result<void> Playback::trigger(const std::string& name) {
  return give("trigger " + spell(name), [&] { return character_.trigger(name); });
}

Result<void> Playback::rewind(double seconds) {
  const auto later = std::ranges::upper_bound(moments_, to_time(seconds), {}, &Moment::time);
  const auto moment = later == moments_.begin() ? later : later - 1;
  return character_.restore(moment->snapshot).map([&] {
    time_ = moment->time;
    rewound_to_ = moment - moments_.begin();
  });
}

std::string Playback::expect_states() const {
  const Graph& graph = character_.graph();
  std::string lines;
  for (std::size_t i = 0; i < graph.machines().size(); ++i) {
    const State& state = graph.state(character_.current(id_at<GraphId>(i)));
    if (!state.is_built_in) lines += fmt::format("expect state {}\n", spell(state.name));
  }
  return lines;
}

std::string Playback::scenario() const {
  std::string text;
  Time reached{};
  std::string expected;
  const auto wait_until = [&](Time time, const std::string& expectations) {
    if (time == reached) return;
    text += fmt::format("wait {}\n", rounded(to_seconds(time - std::exchange(reached, time)), 9));
    if (std::exchange(expected, expectations) != expectations) text += expectations;
  };
  const std::size_t given = rewound_to_ ? moments_[*rewound_to_].inputs : inputs_.size();
  for (const Input& input : std::span{inputs_}.first(given)) {
    wait_until(input.time, input.expectations);
    text += input.command + '\n';
  }
  wait_until(time_, "");
  return text + expect_states();
}

}  // namespace segue::editor
