// Transitions that are never taken, because of their own condition or because another comes first.

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <segue/scenario/names.hpp>

#include "rules/rules.hpp"

namespace segue::check {
namespace {

/// How many of a state's rivals for one exit have their conditions worked through. The rest are
/// compared as text, which keeps the work in step with the graph's size.
constexpr std::size_t most_worked = 8;

struct Exit {
  TransitionId id{};
  const Transition* transition = nullptr;
  Window window;
  std::size_t order = 0;

  const Transition* operator->() const { return transition; }
  [[nodiscard]] bool cuts_in() const { return transition->automatic && transition->interrupt; }
};

/// Whether `wide`'s window is open whenever `narrow`'s is.
bool covers(const Exit& wide, const Exit& narrow) {
  const Window& a = wide.window;
  const Window& b = narrow.window;
  if (a.kind == Window::Kind::any) return true;
  if (a.kind != b.kind) return false;
  if (a.kind == Window::Kind::end) return wide->duration >= narrow->duration;
  const bool opens_first = a.opens <= b.opens;
  const bool closes_last = a.closes >= b.closes;
  if ((a.opens > a.closes) == (b.opens > b.closes)) return opens_first && closes_last;
  return a.opens > a.closes && (opens_first || closes_last);
}

/// The exits of one state, as rivals.
class Contest {
 public:
  Contest(Survey& survey, StateId id) : survey_{survey}, graph_{survey.graph}, id_{id} {
    for (const TransitionId exit : graph_.state(id).exits) {
      exits_.push_back({exit, &graph_.transition(exit), graph_.window(id, exit), exits_.size()});
    }
    for (const Exit& exit : exits_) {
      by_target_.emplace(exit->to, &exit);
      const bool waits = exit->to != StateId::none && !graph_.state(exit->to).enter_at.empty();
      if (!exit->automatic || waits || exit->wait_for != ExpressionId::none) continue;
      automatic_.push_back(&exit);
      by_condition_.emplace(condition(exit), &exit);
    }
  }

  /// The exit that always keeps the state's `order`th from being taken, or none.
  [[nodiscard]] TransitionId winner_over(std::size_t order) {
    const Exit& loser = exits_[order];
    if (const Exit* rival = first_of(by_condition_, "", loser, &Contest::leaves_sooner)) {
      return rival->id;
    }
    for (const std::string_view text : {std::string_view{}, condition(loser)}) {
      if (const Exit* rival = first_of(by_condition_, text, loser, &Contest::pre_empts)) {
        return rival->id;
      }
    }
    for (std::size_t i = 0; i < std::min(automatic_.size(), most_worked); ++i) {
      if (pre_empts(*automatic_[i], loser)) return automatic_[i]->id;
    }
    const Exit* rival = first_of(by_target_, loser->to, loser, &Contest::is_better_way);
    return rival != nullptr ? rival->id : TransitionId::none;
  }

 private:
  template <class Rivals>
  const Exit* first_of(const Rivals& rivals, typename Rivals::key_type key, const Exit& loser,
                       bool (Contest::*beats)(const Exit&, const Exit&)) {
    auto rival = rivals.lower_bound(key);
    for (std::size_t i = 0; i < most_worked && rival != rivals.end() && rival->first == key; ++i) {
      if (rival->second != &loser && (this->*beats)(*rival->second, loser)) return rival->second;
      ++rival;
    }
    return nullptr;
  }

  [[nodiscard]] std::string_view condition(const Exit& exit) const {
    return exit->when == ExpressionId::none ? std::string_view{} : graph_.text(exit->when);
  }

  bool may_start_whenever(const Exit& rival, const Exit& loser) {
    return (rival->interrupt || !loser->interrupt) && covers(rival, loser) &&
           survey_.conditions.implies(loser->when, rival->when);
  }

  /// An automatic rival that starts at any instant at which the loser could.
  bool pre_empts(const Exit& rival, const Exit& loser) {
    if (rival->chance > 0 && loser->chance > 0) return false;
    const bool first = rival.cuts_in() == loser.cuts_in()
                           ? loser->automatic && rival.order < loser.order
                           : rival.cuts_in();
    return first && may_start_whenever(rival, loser);
  }

  /// An automatic rival with no condition that has left before the loser's window opens.
  bool leaves_sooner(const Exit& rival, const Exit& loser) {
    const std::optional<Progress>& progress = graph_.state(id_).progress;
    if (!progress || !(loser->automatic || rival.cuts_in())) return false;
    const Time free = rival->interrupt ? Time{} : survey_.blended_in(id_);
    const Time opens = next_opening(loser.window, *progress, loser->duration, Time{});
    return opens != never && next_opening(rival.window, *progress, rival->duration, free) < opens;
  }

  /// Another way to the same state, which a route would always prefer.
  bool is_better_way(const Exit& rival, const Exit& loser) {
    const Time saves = loser->duration + loser->cost - rival->duration - rival->cost;
    const bool better = saves > Time{} || (saves == Time{} && rival.order < loser.order);
    return !loser->automatic && better && rival->wait_for == ExpressionId::none &&
           may_start_whenever(rival, loser);
  }

  Survey& survey_;
  const Graph& graph_;
  StateId id_;
  std::vector<Exit> exits_;
  std::vector<const Exit*> automatic_;
  std::multimap<std::string_view, const Exit*> by_condition_;
  std::multimap<StateId, const Exit*> by_target_;
};

/// How a transition has fared in the states that it is an exit of.
struct Record {
  bool wins = false;
  StateId state = StateId::none;  ///< One in which it loses, and to what.
  TransitionId winner = TransitionId::none;
};

std::vector<Record> hold_contests(Survey& survey) {
  std::vector<Record> records(survey.graph.transitions().size());
  for (const StateId id : survey.states) {
    const std::vector<TransitionId>& exits = survey.graph.state(id).exits;
    std::optional<Contest> contest;
    for (std::size_t order = 0; order < exits.size(); ++order) {
      Record& record = records[index(exits[order])];
      if (record.wins) continue;
      if (!contest) contest.emplace(survey, id);
      const TransitionId winner = contest->winner_over(order);
      record = {winner == TransitionId::none, id, winner};
    }
  }
  return records;
}

}  // namespace

void find_losing_transitions(Survey& survey) {
  const Graph& graph = survey.graph;
  const std::vector<Record> records = hold_contests(survey);
  for (std::size_t i = 0; i < records.size(); ++i) {
    const auto id = id_at<TransitionId>(i);
    const Transition& transition = graph.transition(id);
    const Record& record = records[i];
    if (record.state == StateId::none) continue;
    std::string why;
    if (survey.conditions.never_holds(transition.when)) {
      why = fmt::format(R"(starts: "{}" is never true)", graph.text(transition.when));
    } else if (!record.wins) {
      why = fmt::format("{}: {}, on line {}, always comes first",
                        transition.automatic ? "starts by itself" : "wins",
                        transition_name(graph, record.winner),
                        graph.transition(record.winner).source.at.line);
    } else {
      continue;
    }
    survey.warn(record.state, id, "transition-never-wins",
                fmt::format("{} never {}", transition_name(graph, id), why));
  }
}

}  // namespace segue::check
