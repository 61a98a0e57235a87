#include <segue/scenario/stage.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>
#include <segue/scenario/rounded.hpp>

#include "commands/commands.hpp"

namespace segue::scenario {

Stage::Stage(const Scenario& scenario, const Harness& harness, RunOptions options)
    : scenario_{scenario},
      harness_{harness},
      options_{std::move(options)},
      game_{harness.make_game ? harness.make_game() : nullptr},
      actor_{scenario.actor},
      character_{actor_.graph, scenario.seed, game_.get()},
      motions_{harness.registry, harness.load} {
  notify(&Observer::started);
  note_pending();
  if (const bool in_range = options_.fps >= min_fps && options_.fps <= max_fps; !in_range) {
    report({{{}, {}, "out-of-range", fmt::format("fps must be from {} to {}", min_fps, max_fps)}});
    stop();
  }
}

void Stage::execute(Line line) {
  Words words{scenario_.file, line, &actor_};
  if (stopped_ || words.at_end()) return;
  position_ = words.position();
  const Action action = read_command(words, harness_);
  command_ = words.read();
  if (words.problem()) return report({*words.problem()});
  notify(&Observer::command);
  action(*this);
  note_pending();
}

RunResult Stage::finish() {
  notify(&Observer::finished);
  return std::move(result_);
}

GraphId Stage::request_graph() const {
  if (history_.request_graph.empty()) return GraphId::root;
  return graph().find_graph(history_.request_graph).value_or(GraphId::root);
}

Status Stage::request_status() const {
  return history_.request_end ? *history_.request_end : character_.status(request_graph());
}

std::vector<glm::mat4> Stage::joints() const {
  std::vector<glm::mat4> matrices(actor_.rig.joint_count());
  evaluate_pose(actor_.rig, character_.mix(), matrices);
  return matrices;
}

std::vector<float> Stage::morphs() const {
  std::vector<float> weights(actor_.rig.morphs().size());
  evaluate_morphs(actor_.rig, character_.mix(), weights);
  return weights;
}

bool Stage::step(double seconds, const Awaited& awaited) {
  note_pending();
  notify(&Observer::stepping, seconds);
  const Result<double> unused =
      awaited ? character_.update(seconds, awaited) : character_.update(seconds);
  if (!accept(unused)) {
    stop();
    return false;
  }
  elapsed_ += to_time(seconds - *unused);
  const std::span<const Event> events = character_.events();
  const bool came = awaited && std::ranges::any_of(events, awaited);
  for (const Event& event : events.subspan(std::min(pending_noted_, events.size()))) note(event);
  pending_noted_ = 0;
  notify(&Observer::stepped);
  if (*unused > 0 && !came) {
    report({{{}, {}, "limit", "one step had too much to do; use shorter steps"}});
    stop();
  }
  return came;
}

bool Stage::wait(double seconds, const Awaited& awaited) {
  const Time frame = to_time(1 / options_.fps);
  Time left = to_time(seconds);
  do {
    const Time length = std::min(frame, left);
    if (step(to_seconds(length), awaited)) return true;
    left -= length;
  } while (left > Time{} && !stopped_);
  return false;
}

void Stage::request(StateId target, std::optional<double> within) {
  const Plan plan = character_.request(target, within);
  const GraphId graph_id = graph().state(target).graph;
  notify(&Observer::planned, plan, true);
  note_pending();
  history_.request_graph = graph().machine(graph_id).name;
  history_.request_end.reset();
  if (plan.status != Status::planned && plan.status != Status::blocked) {
    history_.request_end = plan.status;
  } else if (character_.target(graph_id) == StateId::none) {
    history_.request_end = character_.status(graph_id);
  }
}

void Stage::reset() {
  // Of the events that are pending, a reset keeps the ends of requests and spans.
  note_pending();
  const auto kept = std::ranges::count_if(character_.pending_events(), [](const Event& event) {
    return event.kind == Event::Kind::request_ended || event.kind == Event::Kind::span_end;
  });
  character_.reset();
  history_ = {};
  pending_noted_ = static_cast<std::size_t>(kept);
}

void Stage::save(const std::string& name) {
  note_pending();
  Saved& saved = saved_[name];
  character_.save(saved.snapshot);
  saved.history = history_;
}

void Stage::restore(const std::string& name) {
  const auto saved = saved_.find(name);
  if (saved == saved_.end()) {
    Suggestion suggestion{name};
    for (const auto& [known, unused] : saved_) suggestion.consider(known);
    const std::string message = fmt::format(R"(nothing is saved as "{}")", name);
    return report({{{}, {}, "unknown-snapshot", message + suggestion.text()}});
  }
  if (!accept(character_.restore(saved->second.snapshot))) return;
  history_ = saved->second.history;
  pending_noted_ = character_.pending_events().size();
}

void Stage::reload(const std::filesystem::path& file) {
  Result<Actor> edited =
      load(file.empty() ? graph().files().front() : file, harness_.registry, motions_.options());
  if (!accept(edited) || !accept(character_.reload(edited->graph))) return;
  actor_ = std::move(*edited);
}

void Stage::send(const MotionMessage& message) {
  if (!accept(motions_.send(message, character_, actor_, scenario_.file.parent_path()))) return;
  history_.aliases[character_.find_motion(message.alias)] = message.alias;
  answer(message.verb, message.alias, character_.now());
}

void Stage::expect(const Expectation& expectation) {
  ++result_.expectations;
  notify(&Observer::checked, expectation);
  if (expectation.held) return;
  const std::string message =
      fmt::format("{}: expected {}, actual {} (at {} s)", command_, expectation.expected,
                  expectation.actual, rounded(to_seconds(character_.now()), 4));
  report({{{}, {}, "expectation", message}});
}

void Stage::expect_near(double expected, double actual, double tolerance) {
  expect({std::abs(actual - expected) <= tolerance, rounded(expected), rounded(actual)});
}

void Stage::report(Diagnostics problems) {
  for (Diagnostic& problem : problems) {
    if (problem.at.line == 0) {
      if (!problem.file.empty()) problem.message = problem.file + ": " + problem.message;
      problem.file = scenario_.file.string();
      problem.at = position_;
    }
    if (problem.severity == Severity::error) ++result_.failures;
    notify(&Observer::problem, problem);
    result_.problems.push_back(std::move(problem));
  }
}

void Stage::note(const Event& event) {
  using enum Event::Kind;
  if (event.kind == entered) history_.entered.insert(graph().state(event.state).name);
  if (event.kind == point || event.kind == span_start) ++history_.events[std::string{event.name}];
  if (event.kind == request_ended && !history_.request_end &&
      graph().machine(event.graph).name == history_.request_graph) {
    history_.request_end = event.status;
  }
  notify(&Observer::event, event);
  if (event.kind == motion_ended) {
    answer(MotionMessage::Verb::remove, history_.aliases[event.motion], event.time);
  }
}

void Stage::note_pending() {
  const std::span<const Event> pending = character_.pending_events();
  pending_noted_ = std::min(pending_noted_, pending.size());
  while (pending_noted_ < pending.size()) note(pending[pending_noted_++]);
}

void Stage::answer(MotionMessage::Verb verb, std::string_view alias, Time time) {
  note({.kind = Event::Kind::point, .time = time, .name = answer_to(verb), .text = alias});
}

}  // namespace segue::scenario
