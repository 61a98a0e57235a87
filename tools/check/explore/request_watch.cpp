#include "explore/request_watch.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <segue/scenario/rounded.hpp>
#include <segue/scenario/stage.hpp>

namespace segue::check {
namespace {

constexpr Time slack = to_time(0.001);
/// How long a request with no exact ETA may take, besides twice its estimate.
constexpr Time patience = to_time(60);
/// And how many steps after that, since a controller may get on only once a step.
constexpr int last_steps = 30;
/// A request that takes longer is not waited for.
constexpr double longest_eta = 600;

/// Whether the game could still open a way out of the current state of some graph.
bool awaits(const Character& character, Hold hold) {
  for (std::size_t graph = 0; graph < character.graph().machines().size(); ++graph) {
    const std::vector<Hop> exits = character.exits(id_at<GraphId>(graph));
    if (std::ranges::find(exits, hold, &Hop::hold) != exits.end()) return true;
  }
  return false;
}

/// Why a request that has outlasted all patience will not end, or nothing if it is up to the game.
std::string why_stuck(const Character& character, StateId target) {
  const Graph& graph = character.graph();
  const Plan plan = character.plan(target);
  if (plan.status == Status::planned) {
    if (awaits(character, Hold::wait_for)) return {};
    const StateId current = character.current(graph.state(target).graph);
    return fmt::format(R"(it is still in "{}")", graph.state(current).name);
  }
  const bool for_good = plan.reason.hold == Hold::passed_window || plan.reason.hold == Hold::circle;
  const std::string reason = explain(graph, plan);
  return for_good && !awaits(character, Hold::condition) ? reason : "";
}

}  // namespace

void RequestWatch::planned(const scenario::Stage& stage, const Plan& plan, bool /*requested*/) {
  ++requests_;
  const Time now = stage.character().now();
  if (plan.status == Status::blocked) promise_ = {plan.target, false, now, now + patience};
  if (plan.status != Status::planned || plan.eta > longest_eta) return;
  const Time eta = to_time(plan.eta);
  promise_ = {plan.target, plan.exact, now, plan.exact ? now + eta : now + 2 * eta + patience};
}

void RequestWatch::event(const scenario::Stage& stage, const Event& event) {
  if (!promise_ || event.kind != Event::Kind::request_ended || event.state != promise_->target) {
    return;
  }
  if (promise_->exact) {
    const std::string outcome = fmt::format("{} after {} s", to_string(event.status),
                                            rounded(to_seconds(event.time - promise_->made), 3));
    if (event.time < promise_->due - slack) {
      break_eta(stage, outcome, event.time + slack / 2, Status::planned);
    } else if (event.time > promise_->due + slack || event.status != Status::arrived) {
      break_eta(stage, outcome, promise_->due + slack, Status::arrived);
    } else {
      ++etas_kept_;
    }
  }
  promise_.reset();
}

void RequestWatch::stepped(const scenario::Stage& stage) {
  const Time now = stage.character().now();
  if (!promise_ || now <= promise_->due + slack) return;
  if (!promise_->exact && ++promise_->steps_overdue < last_steps) return;
  if (promise_->exact) {
    break_eta(stage, "had not arrived by then", promise_->due + slack, Status::arrived);
  } else if (const std::string why = why_stuck(stage.character(), promise_->target); !why.empty()) {
    first_.offer({"request-never-ends", promise_->target,
                  fmt::format(R"(a request for "{}" has not ended after {} s: {})",
                              stage.graph().state(promise_->target).name,
                              rounded(to_seconds(now - promise_->made), 0), why),
                  promise_->made + to_time(std::ceil(to_seconds(now - promise_->made))),
                  "expect status arrived\n"});
  }
  promise_.reset();
}

void RequestWatch::break_eta(const scenario::Stage& stage, const std::string& outcome, Time until,
                             Status status) {
  first_.offer({"eta-untrue", promise_->target,
                fmt::format(R"(a request for "{}" had an exact ETA of {} s, but {})",
                            stage.graph().state(promise_->target).name,
                            rounded(to_seconds(promise_->due - promise_->made), 3), outcome),
                until, fmt::format("expect status {}\n", to_string(status))});
}

}  // namespace segue::check
