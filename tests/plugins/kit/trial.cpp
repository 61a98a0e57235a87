#include "plugins/kit/trial.hpp"

#include <fmt/core.h>

#include <segue/controllers/built_in.hpp>
#include <segue/plugins/actions.hpp>
#include <segue/plugins/loader.hpp>
#include <segue/plugins/particles.hpp>

namespace segue::test {
namespace {

template <class T>
T value_or_throw(Result<T> result) {
  if (!result) throw std::runtime_error{to_string(result.error())};
  return std::move(*result);
}

}  // namespace

std::filesystem::path library(const std::string& name) {
  return std::filesystem::path{LIBRARY_FOLDER} / (name + LIBRARY_SUFFIX);
}

Registry kit_registry() {
  Registry registry = built_in_controllers();
  add_actions_controller(registry);
  add_particles_controller(registry);
  return value_or_throw(load_plugin(library("probe"), registry).map([&] { return registry; }));
}

Result<LoadedGraph> load_json(const std::string& json, const Registry& registry) {
  return load_graph("test.graph.json", registry,
                    {.read = [&](const auto&, std::size_t) { return Result<std::string>{json}; }});
}

std::string problems_of(const std::string& json) {
  const Result<LoadedGraph> loaded = load_json(json);
  return loaded ? "" : to_string(loaded.error());
}

Trial::Trial(const std::string& json, double fps)
    : character{value_or_throw(load_json(json)).graph}, fps_{fps} {}

void Trial::wait(double seconds) {
  const Time end = character.now() + to_time(seconds);
  do {
    value_or_throw(character.update(std::min(1 / fps_, to_seconds(end - character.now()))));
    for (const Event& event : character.events()) {
      if (event.kind == Event::Kind::point || event.kind == Event::Kind::report) {
        events_.push_back(event);
      }
      if (event.status == Status::arrived) arrived_at = to_seconds(event.time);
    }
  } while (character.now() < end);
}

void Trial::go(const std::string& state) {
  if (character.request(state).status != Status::planned) throw std::runtime_error{"no route"};
  wait(0);
}

std::vector<std::string> Trial::heard() {
  std::vector<std::string> lines;
  for (; heard_ < events_.size(); ++heard_) {
    const Event& event = events_[heard_];
    lines.push_back(fmt::format("{} {} {}", event.name, event.text, to_seconds(event.time)));
  }
  return lines;
}

double Trial::total(std::string_view name, std::string_view text) const {
  double sum = 0;
  for (const Event& event : events_) {
    if (event.name == name && event.text == text) sum += event.value;
  }
  return sum;
}

}  // namespace segue::test
