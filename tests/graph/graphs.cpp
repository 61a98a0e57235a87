#include "graph/graphs.hpp"

#include <numbers>
#include <stdexcept>

#include <fmt/core.h>

#include <segue/controllers/built_in.hpp>
#include <segue/graph/portable_math.hpp>

namespace segue::test {
namespace {

Result<RawAsset> read_rig(const ImportRequest& /*request*/) {
  RawAsset asset{.joints = {{"root"}, {"hips", 0, {{0, 1, 0}}}}};
  const auto line = [](int joint, float seconds, glm::vec4 from, glm::vec4 to) {
    return RawCurve{joint, Channel::translation, Interpolation::linear, {0, seconds}, {from, to}};
  };
  asset.clips.push_back({"Still", "", 1, {line(1, 1, {0, 1, 0, 0}, {0, 1, 0, 0})}});
  asset.clips.push_back({"Ahead", "", 1, {line(0, 1, {}, {0, 0, 2, 0})}});
  asset.clips.push_back({"Aside", "", 0.5, {line(0, 0.5F, {}, {1, 0, 0, 0})}});
  RawCurve path{0, Channel::translation};
  RawCurve heading{0, Channel::rotation};
  for (int key = 0; key <= 60; ++key) {
    const float angle = static_cast<float>(key) / 60 * std::numbers::pi_v<float> / 2;
    heading.times.push_back(path.times.emplace_back(static_cast<float>(key) / 60));
    path.values.emplace_back(1 - portable::cos(angle), 0, portable::sin(angle), 0);
    heading.values.emplace_back(0, portable::sin(angle / 2), 0, portable::cos(angle / 2));
  }
  asset.clips.push_back({"Round", "", 1, {path, heading}});
  return asset;
}

std::string file_of(const std::string& fields) {
  if (fields.find("\"clips\": {") != std::string::npos) return '{' + fields + '}';
  return '{' + fields +
         R"(, "clips": {"A": {"duration": 1}, "B": {"duration": 1}, "C": {"duration": 1},
                                       "D": {"duration": 1}, "Long": {"duration": 2}}})";
}

Result<LoadedGraph> load_fields(const std::string& fields, Files others) {
  for (auto& [name, text] : others) text = file_of(text);
  return try_load(file_of(fields), std::move(others));
}

}  // namespace

Result<LoadedGraph> try_load(const std::string& json, Files others) {
  others["main.json"] = json;
  Registry registry = built_in_controllers();
  registry.add({"rig", {".rig"}, read_rig});
  const auto read = [&](const std::filesystem::path& path,
                        std::size_t /*limit*/) -> Result<std::string> {
    if (path.extension() == ".rig") return "";
    if (others.contains(path.generic_string())) return others[path.generic_string()];
    return failure(path.string(), "unreadable-file", "no such file");
  };
  return load_graph("main.json", registry, {read});
}

Graph graph_of(const std::string& fields, const Files& others) {
  const Result<LoadedGraph> loaded = load_fields(fields, others);
  if (!loaded) throw std::runtime_error{to_string(loaded.error()) + fields};
  return loaded->graph;
}

std::string problems_of(const std::string& fields, const Files& others) {
  const Result<LoadedGraph> loaded = load_fields(fields, others);
  return loaded ? "" : to_string(loaded.error());
}

void Player::wait(double seconds, double fps) {
  do {
    const double step = seconds - 1 / fps < 1e-12 ? seconds : 1 / fps;
    if (update(step).value() != 0) throw std::runtime_error{"the step was not used up"};
    log.insert(log.end(), events().begin(), events().end());
    seconds -= step;
  } while (seconds > 0);
}

double Player::weight(std::string_view clip) const {
  double sum = 0;
  for (const Play& play : mix().plays) {
    sum += graph().clip(play.clip).name == clip ? play.weight : 0;
  }
  return sum;
}

double Player::time(std::string_view clip) const {
  double newest = -1;
  for (const Play& play : mix().plays) {
    newest = graph().clip(play.clip).name == clip ? play.time : newest;
  }
  return newest;
}

std::string Player::route(const Plan& plan) const {
  std::string names;
  for (const Hop& hop : plan.hops) names += (names.empty() ? "" : " ") + graph().state(hop.to).name;
  return names;
}

std::string Player::heard(std::initializer_list<Event::Kind> kinds) const {
  std::string text;
  for (const Event& event : log) {
    if (std::ranges::count(kinds, event.kind) == 0) continue;
    std::string name{event.kind < Event::Kind::point ? graph().state(event.state).name
                                                     : event.name};
    if (event.kind == Event::Kind::request_ended) {
      name += fmt::format(":{}", to_string(event.status));
    }
    if (event.kind == Event::Kind::span_end || event.kind == Event::Kind::left) {
      name.insert(0, 1, '/');
    }
    text += fmt::format("{}{}{}@{:.6g}", text.empty() ? "" : " ", event.leaving ? "~" : "", name,
                        to_seconds(event.time));
  }
  return text;
}

}  // namespace segue::test
