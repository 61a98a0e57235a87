#include <segue/check/latency.hpp>

#include <algorithm>
#include <limits>
#include <set>

#include "rules/rules.hpp"

namespace segue::check {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double hair = 1e-7;  ///< Of a phase, or in seconds.
constexpr int synced_phases = 64;
constexpr std::size_t most_assumptions = 8;

/// A wait only shrinks as the phase runs on, until a window closes or an event passes. So the best
/// and the worst lie at those marks. A synced state carries the phase on, to marks of its own.
std::set<double> telling_phases(const Graph& graph, StateId id, bool syncs) {
  const State& state = graph.state(id);
  const double last = state.loop ? state.loop.end - hair : 1;
  std::set<double> phases{0, state.loop.start, last};
  const auto mark = [&](double phase) {
    for (const double near : {phase - hair, phase, phase + hair}) {
      phases.insert(std::clamp(near, 0.0, last));
    }
  };
  mark(state.loop.start);
  for (const TransitionId exit : state.exits) {
    const Window window = graph.window(id, exit);
    if (window.kind != Window::Kind::range) continue;
    mark(window.opens);
    mark(window.closes);
  }
  for (const ClipId clip : state.clips) {
    for (const ClipEvent& event : graph.clip(clip).events) mark(event.at);
  }
  for (int i = 1; syncs && i < synced_phases; ++i) phases.insert(last * i / synced_phases);
  return phases;
}

/// A driving state has no phases. Its moments are its entry, its arrival and the last before its
/// end.
void add_driving_moments(Character& character, StateId id, std::vector<Snapshot>& moments) {
  const GraphId graph = character.graph().state(id).graph;
  const auto run = [&](double seconds) {
    if (seconds > 0 && character.update(seconds) && character.is_in(id)) {
      character.save(moments.emplace_back());
    }
  };
  run(character.plan(id).eta - hair);
  run(2 * hair);
  double ends = infinity;
  for (const Hop& exit : character.exits(graph)) {
    if (exit.hold == Hold::ending) ends = std::min(ends, exit.starts);
  }
  run(ends - hair);
}

class Stopwatch {
 public:
  Stopwatch(const Actor& actor, const Settings& settings)
      : survey_{actor}, settings_{settings}, character_{actor.graph} {}

  Result<void> measure(const std::function<void(const Latency&)>& take) {
    const Graph& graph = survey_.graph;
    const auto syncs = [](const State& state) { return state.sync != Sync::none; };
    const bool any_syncs = std::ranges::any_of(graph.states(), syncs);
    for (const StateId from : survey_.states) {
      const Result<std::vector<Snapshot>> moments = moments_in(from, any_syncs);
      if (!moments) return tl::make_unexpected(moments.error());
      for (const StateId to : survey_.states) {
        if (to != from && graph.state(to).graph == graph.state(from).graph) {
          take(measure(from, to, *moments));
        }
      }
    }
    return {};
  }

 private:
  Result<std::vector<Snapshot>> moments_in(StateId id, bool syncs) {
    const bool drives = !targets_of(survey_.graph, id).empty();
    std::vector<Snapshot> moments;
    for (const double phase : drives ? std::set{0.0} : telling_phases(survey_.graph, id, syncs)) {
      character_.reset();
      const Result<void> placed =
          apply(settings_, character_).and_then([&] { return character_.teleport(id, phase); });
      if (!placed) return tl::make_unexpected(placed.error());
      character_.save(moments.emplace_back());
    }
    if (drives) add_driving_moments(character_, id, moments);
    return moments;
  }

  Latency measure(StateId from, StateId to, const std::vector<Snapshot>& moments) {
    Latency latency{from, to, Status::unreachable, infinity, 0};
    std::vector<ExpressionId> assumed;
    for (const Snapshot& moment : moments) {
      Plan plan = plan_from(moment, latency);
      while (assume(plan, assumed, latency)) plan = plan_from(moment, latency);
      if (latency.status != Status::planned) latency.status = plan.status;
      if (plan.status == Status::planned) {
        latency.best = std::min(latency.best, plan.eta);
        latency.worst = std::max(latency.worst, plan.eta);
        latency.exact = latency.exact && plan.exact;
      } else if (latency.worst < infinity) {
        latency.reason = explain(survey_.graph, plan);
        if (plan.reason.hold == Hold::passed_window) latency.worst = infinity;
      }
      if (plan.status == Status::unreachable) break;
    }
    if (latency.status != Status::planned) {
      latency.worst = infinity;
      latency.assumed.clear();
    }
    if (latency.worst < infinity) latency.reason.clear();
    return latency;
  }

  Plan plan_from(const Snapshot& moment, const Latency& latency) {
    character_.restore(moment);
    apply(latency.assumed, character_);
    return character_.plan(latency.to);
  }

  /// Adds the condition that shuts the way to those assumed, if it can hold with them.
  bool assume(const Plan& plan, std::vector<ExpressionId>& assumed, Latency& latency) {
    if (plan.status != Status::blocked || plan.reason.hold != Hold::condition) return false;
    const ExpressionId condition = survey_.graph.transition(plan.reason.transition).when;
    if (assumed.size() == most_assumptions || std::ranges::count(assumed, condition) > 0) {
      return false;
    }
    assumed.push_back(condition);
    const std::optional<Settings> values = survey_.conditions.satisfy(assumed);
    const auto is_given = [&](const auto& value) { return settings_.contains(value.first); };
    if (!values || std::ranges::any_of(*values, is_given)) return false;
    latency.assumed = *values;
    return true;
  }

  Survey survey_;
  const Settings& settings_;
  Character character_;
};

}  // namespace

Result<void> measure_latencies(const Actor& actor, const Settings& settings,
                               const std::function<void(const Latency&)>& take) {
  return Stopwatch{actor, settings}.measure(take);
}

}  // namespace segue::check
