#include "route/forecast.hpp"

#include <cstring>

#include "route/rehearsal.hpp"

namespace segue {
namespace {

/// Makes a route on which a driven graph fails the last resort.
constexpr Time failure_surcharge = to_time(100 * max_seconds);

/// Supplies the search with hops. Each leg that it works out has its own copy of the world.
class Forecast {
 public:
  Forecast(Inputs& inputs, const World& world, StateId target, Time now, Scratch& scratch)
      : definition_{inputs.definition},
        inputs_{inputs},
        original_{world},
        scratch_{scratch},
        target_{target},
        goal_{definition_.state(target).start},
        graph_{definition_.state(target).graph},
        logic_{definition_.logic(graph_)},
        own_{scratch.graphs[index(graph_)]},
        world_size_{logic_.forecast_end - logic_.cursor_at},
        now_{now} {
    own_.legs.clear();
    own_.route.clear();
    std::memcpy(room_for(0), &world.cursor(graph_), world_size_);
    const World copy = world_at(0);
    for (const GraphId graph : copy.graphs) copy.cursor(graph).stale = true;
    Request& request = copy.cursor(graph_).request;
    request = {.may_cut = request.target != target || request.may_cut};
    own_.legs.push_back({.to = copy.cursor(graph_).state, .starts = now});
  }

  /// The answer for taking just these hops, from the last to the first.
  Answer follow(std::span<const TransitionId> hops) {
    std::uint32_t leg = 0;
    for (; !hops.empty(); hops = hops.first(hops.size() - 1)) {
      if (!try_hop(leg, hops.back())) return blocked();
      own_.route.push_back(own_.legs[++leg]);
    }
    if (!try_arrival(leg)) return blocked();
    return planned(own_.legs[leg]);
  }

  Answer search() {
    if (definition_.contains(target_, own_.legs[0].to)) return follow({});
    table_ = logic_.tables->to(definition_.local(goal_), own_.table);
    const std::optional<std::uint32_t> last = own_.search.run(*this, logic_.keys);
    if (!last && !reachable_) return {.reason = {Hold::none, own_.legs[0].to}};
    if (!last) return blocked();
    if (!own_.route.empty()) return planned(own_.route.back());
    for (std::uint32_t label = *last; label != RouteSearch::origin;
         label = own_.search[label].parent) {
      own_.route.push_back(own_.legs[own_.search[label].note]);
    }
    std::ranges::reverse(own_.route);
    return planned(own_.route.back());
  }

  void expand(RouteSearch& search, std::uint32_t from) {
    const Label parent = search[from];
    const Leg& leg = own_.legs[parent.note];
    const World world = world_at(parent.note);
    const Rules rules{inputs_, world, graph_, leg.starts};
    rules.for_each_exit([&](TransitionId exit, StateId to) {
      const Transition& transition = definition_.transition(exit);
      const TransitionLogic& logic = definition_.logic(exit);
      const bool goes_back = transition.to == StateId::none;
      const Cost left =
          table_[goes_back ? definition_.logic(to).vertex(transition.duration) : logic.vertex];
      const StateId gate = goes_back ? StateId::none : definition_.gate_between(leg.to, to);
      if (left == no_way || (gate != StateId::none && !definition_.contains(gate, goal_))) return;
      reachable_ = true;
      if (search.is_closed(logic.key)) return;

      Start start = rules.hop(exit);
      if (start.at == never && !logic_.drives) return note_shut({start.hold, leg.to, exit}, left);
      if (start.at == never) start.at = leg.starts;  // It takes a rehearsal to tell.
      const Cost spent{start.at - now_ + leg.surcharge, parent.spent.hops};
      search.offer({spent + Cost{transition.cost, 1}, left, logic.key, from, index(exit)});
    });
  }

  bool take(RouteSearch& search, std::uint32_t index) {
    Label& label = search[index];
    left_ = label.left;
    if (!try_hop(search[label.parent].note, TransitionId{label.hop})) return false;
    label.note = static_cast<std::uint32_t>(own_.legs.size() - 1);
    const Leg& leg = own_.legs.back();
    const Time spent = leg.starts - now_ + leg.surcharge;
    if (label.parent == RouteSearch::origin && spent == label.spent.time && walk_down(leg)) {
      label.stage = Label::Stage::arrived;
      return true;
    }
    if (leg.to != goal_) {
      label.stage = Label::Stage::taken;
    } else if (try_arrival(label.note)) {
      label.stage = Label::Stage::arrived;
      label.left = {};
    } else {
      return false;
    }
    label.spent.time =
        std::min((leg.to == goal_ ? leg.arrives : leg.starts) - now_ + leg.surcharge, never / 2);
    return true;
  }

  /// Whether anything that it looked at, on the route or off it, may turn out otherwise.
  [[nodiscard]] bool guessed() const { return guessed_ || inputs_.guessed; }

 private:
  /// Makes the route of `leg` and the table's best way on from it, if all of that way is certain.
  /// The search has nothing that could beat it, as no hop is faster than the table says.
  bool walk_down(Leg leg) {
    const Transition* hop = &definition_.transition(leg.transition);
    if (!definition_.is_plain_entry(leg.to, hop->duration)) return false;
    const std::uint32_t goal = definition_.local(goal_);
    std::uint32_t vertex = definition_.logic(leg.to).vertex(hop->duration);
    while (leg.to != goal_) {
      own_.route.push_back(leg);
      const std::vector<Way>& ways = logic_.ways[vertex];
      const auto way = std::ranges::find_if(ways, [&](const Way& other) {
        return other.edge.cost + table_[other.edge.to] == table_[vertex] && other.edge.serves(goal);
      });
      if (way == ways.end() || !way->is_certain) break;
      hop = &definition_.transition(way->transition);
      leg = {way->transition, leg.to,    hop->to,
             way->hold,       leg.exact, leg.starts + way->edge.cost.time - hop->cost};
      vertex = way->edge.to;
    }
    // The table may count on entering the goal a second time, which no route does.
    if (leg.to != goal_ || table_[vertex] != Cost{hop->duration, 0}) {
      own_.route.clear();
      return false;
    }
    leg.arrives = leg.starts + hop->duration;
    own_.route.push_back(leg);
    return true;
  }

  std::byte* room_for(std::size_t leg) {
    const std::size_t end = (leg + 1) * world_size_;
    if (own_.worlds.size() < end) own_.worlds.resize(end);
    return own_.worlds.data() + leg * world_size_;
  }

  World world_at(std::size_t leg) { return {original_, graph_, room_for(leg)}; }

  /// Runs `rehearse` on the world of leg `index`, and charges `leg` with what came up on the way.
  template <class Rehearse>
  bool rehearse(Leg& leg, std::size_t index, Rehearse rehearse) {
    guessed_ |= std::exchange(inputs_.guessed, false);
    const World world = world_at(index);
    Rehearsal rehearsal{inputs_, world, scratch_};
    Status& status = world.cursor(graph_).request.status;
    status = Status::planned;
    const Rehearsal::Outcome outcome = rehearse(rehearsal);
    if (outcome.at == never) {
      note_shut(outcome.reason, left_);
      return false;
    }
    if (status == Status::failed) {
      leg.surcharge = std::min(leg.surcharge + failure_surcharge, never / 4);
      leg.exact = false;
    }
    if (outcome.reason.transition == TransitionId::none) {
      leg.arrives = outcome.at;
    } else {
      leg.starts = outcome.at;
      leg.hold = outcome.reason.hold;
      rehearsal.start(graph_, leg.transition, leg.starts);
      leg.to = world.cursor(graph_).state;
    }
    leg.exact &= !inputs_.guessed;
    return true;
  }

  /// Adds the leg that takes `exit` after leg `before`, unless it is shut.
  bool try_hop(std::size_t before, TransitionId exit) {
    std::byte* copy = room_for(own_.legs.size());
    std::memcpy(copy, room_for(before), world_size_);
    Leg leg = own_.legs[before];
    leg.transition = exit;
    leg.from = leg.to;
    leg.surcharge = std::min(leg.surcharge + definition_.transition(exit).cost, never / 4);
    const bool open = rehearse(leg, own_.legs.size(), [&](Rehearsal& rehearsal) {
      return rehearsal.depart(exit, leg.starts);
    });
    if (open) own_.legs.push_back(leg);
    return open;
  }

  bool try_arrival(std::size_t last) {
    Leg& leg = own_.legs[last];
    return rehearse(leg, last, [&](Rehearsal& rehearsal) { return rehearsal.arrive(leg.starts); });
  }

  /// Of the hops that are shut, the one nearest the target is the one to name.
  void note_shut(const Reason& reason, const Cost& left) {
    shut_by_timing_ |= reason.hold != Hold::condition;
    if (left >= nearest_shut_) return;
    nearest_shut_ = left;
    reason_ = reason;
  }

  [[nodiscard]] Answer blocked() const {
    return {.status = Status::blocked,
            .may_open = shut_by_timing_ && (logic_.drives || logic_.syncs),
            .reason = reason_};
  }

  [[nodiscard]] Answer planned(const Leg& last) const {
    return {.status = Status::planned,
            .arrives = last.arrives,
            .exact = last.exact,
            .legs = own_.route};
  }

  const Definition& definition_;
  Inputs& inputs_;
  const World& original_;
  Scratch& scratch_;
  StateId target_;
  StateId goal_;
  GraphId graph_;
  const MachineLogic& logic_;
  Scratch::ForGraph& own_;
  std::size_t world_size_;
  Time now_;
  std::span<const Cost> table_;
  bool reachable_ = false;
  bool guessed_ = false;
  bool shut_by_timing_ = false;
  Cost left_;  ///< From the hop that is being tried.
  Cost nearest_shut_ = no_way;
  Reason reason_;
};

}  // namespace

Answer find_route(Inputs& inputs, const World& world, StateId target, Time now, Scratch& scratch) {
  const Definition& definition = inputs.definition;
  const GraphId graph = definition.state(target).graph;
  const Request& request = world.cursor(graph).request;
  Inputs ahead{definition, inputs.block, true, inputs.forecasting ? inputs.origin : now};

  const bool under_way =
      request.target == target && request.status == Status::planned && !request.outdated;
  Answer answer;
  if (under_way) {
    answer = Forecast{ahead, world, target, now, scratch}.follow(world.route(graph));
  }
  if (answer.status != Status::planned) {
    Forecast forecast{ahead, world, target, now, scratch};
    answer = forecast.search();
    answer.exact &= !under_way;
    inputs.guessed |= forecast.guessed();
  }
  // Another graph's move, or a controller, can change such an input without the game's doing.
  answer.reads = ahead.reads;
  answer.exact &= ((ahead.reads | (under_way ? request.reads : 0)) &
                   (reads_other_graph | definition.written)) == 0;
  inputs.reads |= ahead.reads;
  inputs.rehearsed += scratch.steps + scratch.graphs[index(graph)].legs.size();
  return answer;
}

}  // namespace segue
