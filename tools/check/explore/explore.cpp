#include <segue/check/explore.hpp>

#include <algorithm>
#include <array>

#include <random>

#include <fmt/core.h>

#include "conditions.hpp"
#include "explore/trial.hpp"
#include "rig_size.hpp"

namespace segue::check {
namespace {

using scenario::Literal;

constexpr std::size_t most_discoveries = 10;

/// A game leaves the graphs that others drive to their drivers.
std::vector<StateId> requestable_states(const Graph& graph) {
  std::vector<bool> driven(graph.machines().size());
  for (const State& state : graph.states()) {
    for (const StateId target : state.drives) driven[index(graph.state(target).graph)] = true;
  }
  std::vector<StateId> states;
  for (std::size_t i = 0; i < graph.states().size(); ++i) {
    const State& state = graph.states()[i];
    if (!state.is_built_in && !driven[index(state.graph)]) states.push_back(id_at<StateId>(i));
  }
  return states;
}

/// Plays as a restless game would. It uses the generator's bits as they come, since the standard
/// distributions differ between libraries.
class Player {
 public:
  Player(const Graph& graph, std::uint64_t seed)
      : graph_{graph}, random_{seed}, targets_{requestable_states(graph)}, texts_{graph.texts()} {
    std::vector<ExpressionId> conditions;
    for (const Transition& transition : graph.transitions()) {
      conditions.insert(conditions.end(), {transition.when, transition.wait_for});
    }
    telling_values_ = Conditions{graph}.choices(conditions);
  }

  std::uint64_t draw_seed() { return below(1000); }

  void move(Trial& trial) {
    const std::size_t kind = below(20);
    if (kind < 8) return trial.play(step());
    if (kind < 13 && !graph_.variables().empty()) return trial.play(input());
    if (kind == 13) return trial.play({"cancel"});
    trial.play({"request " + scenario::spell(graph_.state(target(trial.character())).name)});
    if (below(2) == 0) see_through(trial);
  }

 private:
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_() % count); }

  Move step() {
    constexpr std::array<std::size_t, 6> most_milliseconds{0, 7, 33, 150, 500, 2000};
    const std::size_t most = most_milliseconds[below(most_milliseconds.size())];
    return {{}, static_cast<double>(below(most + 1)) / 1000};
  }

  /// Leaves the request alone until it ends or is given up.
  void see_through(Trial& trial) {
    while (trial.requests().is_watching() && !trial.is_over()) trial.play(step());
  }

  /// Mostly one that there is a way to.
  StateId target(const Character& character) {
    StateId target = StateId::none;
    for (int tries = 0; tries < 3; ++tries) {
      target = targets_[below(targets_.size())];
      if (character.plan(target).status == Status::planned) break;
    }
    return target;
  }

  Move input() {
    const auto id = id_at<VariableId>(below(graph_.variables().size()));
    const Variable& variable = graph_.variable(id);
    const std::string name = scenario::spell(variable.name);
    if (variable.type == ValueType::trigger) return {"trigger " + name};
    return {fmt::format("set {} {}", name, scenario::spell_value(value(id)))};
  }

  Literal value(VariableId id) {
    const Variable& variable = graph_.variable(id);
    const auto telling = telling_values_.find(id);
    if (telling != telling_values_.end() && below(2) == 0) {
      return telling->second[below(telling->second.size())];
    }
    if (variable.type == ValueType::boolean) return below(2) == 0;
    if (variable.type == ValueType::text) {
      return std::string{texts_.empty() ? "" : texts_[below(texts_.size())]};
    }
    return below(3) == 0 ? variable.initial : (static_cast<double>(below(81)) - 30) / 10;
  }

  const Graph& graph_;
  std::mt19937_64 random_;
  std::vector<StateId> targets_;
  std::vector<std::string_view> texts_;
  std::map<VariableId, std::vector<Literal>> telling_values_;
};

/// Shrinks a trial's fault, and adds its kind to those known.
Discovery discover(const Trial& found, Ground& ground) {
  Trial shrunk{ground};
  for (const Move& move : shrink(found.moves(), found.fault()->code, ground)) shrunk.play(move);
  // A game object that is not the same from run to run may keep a fault from coming back.
  const Trial& shown = shrunk.fault() ? shrunk : found;
  const Fault& fault = *shown.fault();
  ground.known.insert({fault.code, fault.state});

  const Graph& graph = ground.scenario.actor.graph;
  const Source& source = graph.state(fault.state).source;
  return {{graph.files()[source.file].string(), source.at, fault.code, fault.message},
          fmt::format("seed {}\n{}", ground.scenario.seed, shown.commands())};
}

}  // namespace

Exploration explore(const Actor& actor, const scenario::Harness& harness,
                    const ExploreOptions& options) {
  Ground ground{{{}, actor}, harness, static_cast<float>(options.jump) * rig_size(actor.rig)};
  Player player{actor.graph, options.seed};
  Exploration result;
  while (result.runs < options.runs && result.discoveries.size() < most_discoveries) {
    ground.scenario.seed = player.draw_seed();
    Trial trial{ground};
    for (std::size_t i = 0; i < options.moves && !trial.is_over(); ++i) player.move(trial);
    if (trial.fault()) result.discoveries.push_back(discover(trial, ground));
    ++result.runs;
    result.requests += trial.requests().requests();
    result.etas += trial.requests().etas_kept();
    result.seconds += to_seconds(trial.character().now());
    if (options.progress) options.progress(result.runs, result.discoveries.size());
  }
  return result;
}

}  // namespace segue::check
