// The targets for graphs, for the texts and calls that drive them, and for their stored forms.

#include <cstring>
#include <sstream>

#include <fmt/core.h>

#include <segue/baked/baked.hpp>
#include <segue/scenario/json_text.hpp>
#include <segue/scenario/stage.hpp>
#include <segue/scenario/timeline.hpp>

#include "baked/seal.hpp"
#include "folders.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/game.hpp"
#include "fuzz/seeds.hpp"
#include "fuzz/stock.hpp"

namespace segue::fuzz {
namespace {

bool play_actor(const Result<Actor>& actor, std::string_view input) {
  if (!accepted(actor)) return false;
  Character character{actor->graph};
  play_calls(character, {&*actor, 1}, random_calls(input.size() % 16, 20));
  return true;
}

bool play_graph(std::string_view input) { return play_actor(load_bundle(input), input); }

/// The body of a baked file, which is given a header that fits it.
bool play_baked(std::string_view input) {
  const std::string file = baked::seal(input);
  const Result<Actor> actor = load_baked(std::as_bytes(std::span{file}), stock_registry());
  for (std::uint32_t clip = 0; actor && clip < actor->rig.clip_count(); ++clip) {
    const std::array plays{Play{.curves = clip, .time = 0.4F, .weight = 1}};
    const std::array layers{Layer{plays}};
    check_pose(actor->rig, {layers, plays});
  }
  return play_actor(actor, input);
}

Seeds baked_seeds() {
  std::vector files{bytes_of(test::source_folder() / "tests/pose/baked/probe_1.segue")};
  for (const std::string& graph : graph_seeds()) {
    if (graph.find("rootYaw") == std::string::npos || graph.size() > 2500) continue;
    files.push_back(
        bake("main.json", stock_registry(), stock_options(graph, "main.json")).value().bytes);
  }
  for (std::string& file : files) file.erase(0, baked::header_bytes);
  return files;
}

constexpr std::string_view graph_with_expression = R"({{
  "clips": {{"A": {{"duration": 1}}}}, "triggers": {{"hit": 0.25}},
  "variables": {{"x": 1, "y": 0.5, "on": true, "prop": "a"}},
  "states": [{{"name": "a", "clip": "A", "loop": true, "transitions": [{{"to": "b", {}}}]}},
             {{"name": "b", "loop": true, "transitions": [{{"to": "a"}}], "controllers": [{}]}}]}})";

/// As a condition, or else as a number.
bool play_expression(std::string_view input) {
  static const Actor plain = load_bundle(fmt::format(graph_with_expression, "", "")).value();
  const std::string text = JsonText{input}.text();
  if (accepted(Character{plain.graph}.holds(input))) {
    return play_graph(fmt::format(graph_with_expression, R"("auto": true, "when": )" + text, ""));
  }
  return play_graph(fmt::format(
      graph_with_expression, R"("waitFor": "on", "estimate": )" + text,
      fmt::format(R"({{"type": "blend", "points": [{{"play": "A", "weight": 1}}, {{"weight": {0},
                       "play": {{"type": "clip", "clip": "A", "phase": {0}}}}}]}})",
                  text)));
}

Seeds expression_seeds() {
  return {"x > 1 && !on || hit",
          "prop == 'a' && in('b') != failed",
          "-x ** 2 / (y - 0.5) + 1e3 * sin(cos(abs(x)))",
          "clamp(min(x, y), 0, max(1, 2)) <= 3 == true",
          "match(x, 1) + match_2d(x, y, 0, 1)",
          "match_range(x, 0, 1, 2) * match_range_2d(x, y, 0, 1, 2, 0, 0, 1)"};
}

/// Ends a run that asks for more steps than are worth playing.
struct Patience : scenario::Observer {
  struct Spent {};

  void stepping(const scenario::Stage& /*stage*/, double /*seconds*/) override {
    if (++steps > 60) throw Spent{};
  }
  void checked(const scenario::Stage& stage, const scenario::Expectation& /*what*/) override {
    check_outputs(stage.character(), stage.actor().rig);
  }
  void problem(const scenario::Stage& /*stage*/, const Diagnostic& problem) override {
    if (problem.severity == Severity::error) check_refusal({problem});
  }

  int steps = 0;
};

bool play_scenario(std::string_view input) {
  const scenario::Harness harness{.registry = stock_registry(),
                                  .load = stock_options(input, "main.scenario")};
  const Result<scenario::Scenario> loaded = scenario::load_scenario("main.scenario", harness);
  if (!accepted(loaded)) return false;
  const auto text = scenario::text_timeline([](std::string_view /*line*/) {});
  const auto json = scenario::json_timeline([](std::string_view /*line*/) {});
  Patience patience;
  try {
    static_cast<void>(run(*loaded, harness, {3, {text.get(), json.get(), &patience}}));
  } catch (const Patience::Spent&) {
    return true;
  }
  return true;
}

/// A message on each line, with a step after it.
bool play_messages(std::string_view input) {
  constexpr std::string_view graph =
      R"({"assets": ["probe.gltf"], "states": [{"name": "rest", "clip": "Rest", "loop": true}]})";
  static const Actor fresh = load_bundle(graph).value();
  Actor actor = fresh;
  Character character{actor.graph};
  MotionPlayer player{stock_registry(), stock_options(graph, "main.json")};
  bool any = false;
  std::istringstream lines{std::string{input}};
  for (std::string line; std::getline(lines, line);) {
    const Result<MotionMessage> message = parse_motion_message(line);
    if (!accepted(message) || !accepted(player.send(*message, character, actor))) continue;
    require(accepted(character.update(0.3)), "a step is taken");
    check_outputs(character, actor.rig);
    any = true;
  }
  return any;
}

/// The messages of the scenarios that send some to that graph.
Seeds message_seeds() {
  Seeds seeds;
  for (const std::string& scenario : scenario_seeds()) {
    if (scenario.find("probe.gltf") == std::string::npos) continue;
    std::string messages;
    std::istringstream lines{scenario};
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("MOTION_")) messages += line + '\n';
    }
    if (!messages.empty()) seeds.push_back(messages);
  }
  return seeds;
}

/// The graph that the first byte picks, and those that it may be reloaded with.
std::span<const Actor> actors_for(std::string_view input) {
  constexpr std::size_t count = 3;
  const std::size_t first = input.empty() ? 0 : static_cast<unsigned char>(input.front());
  return stock_actors().subspan(first % (stock_actors().size() - count + 1), count);
}

bool play_api(std::string_view input) {
  const std::span<const Actor> actors = actors_for(input);
  Character character{actors.front().graph};
  play_calls(character, actors, input);
  return true;
}

Seeds api_seeds() {
  Seeds seeds;
  for (unsigned i = 0; i < stock_actors().size(); ++i) {
    seeds.push_back(static_cast<char>(i) + random_calls(i, 25));
  }
  return seeds;
}

/// A stored snapshot's signature and version, and then its checksum, come before its body.
constexpr std::size_t checksum_at = 24;
constexpr std::size_t body_at = checksum_at + sizeof(std::uint64_t);

/// A byte that picks the graph, and then a snapshot, whose checksum is put right.
bool play_snapshot(std::string_view input) {
  const std::span<const Actor> actors = actors_for(input);
  std::string stored{input.substr(input.empty() ? 0 : 1)};
  if (stored.size() >= body_at) {
    const std::uint64_t checksum = hash_text(std::string_view{stored}.substr(body_at));
    std::memcpy(&stored[checksum_at], &checksum, sizeof checksum);
  }
  // The second graph has another layout, so it takes the snapshot up by names.
  for (const Actor& actor : actors.first(2)) {
    Character character{actor.graph};
    const std::uint64_t before = character.hash();
    if (!accepted(character.deserialize(stored))) {
      require(character.hash() == before, "a refused snapshot changes nothing");
      return false;
    }
    check_outputs(character, actor.rig);
    play_calls(character, actors, random_calls(input.size() % 16, 8));
  }
  return true;
}

Seeds snapshot_seeds() {
  Seeds seeds;
  for (const std::string& calls : api_seeds()) {
    const std::span<const Actor> actor = actors_for(calls).first(1);
    Character character{actor.front().graph};
    play_calls(character, actor, calls);
    seeds.push_back(calls.front() + character.serialize());
  }
  return seeds;
}

}  // namespace

std::vector<Target> graph_targets() {
  using enum Form;
  return {
      {"graph", text, play_graph, graph_seeds},
      {"expression", text, play_expression, expression_seeds},
      {"scenario", text, play_scenario, scenario_seeds},
      {"messages", text, play_messages, message_seeds},
      {"api", bytes, play_api, api_seeds},
      {"snapshot", bytes, play_snapshot, snapshot_seeds},
      {"baked", bytes, play_baked, baked_seeds},
  };
}

}  // namespace segue::fuzz
