#include "conditions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <set>
#include <utility>

namespace segue::check {
namespace {

using scenario::Literal;

/// Fewer for many conditions, which keeps the work in step with the graph's size.
std::size_t trials_for(std::size_t conditions) {
  return std::clamp<std::size_t>(32'768 / (conditions + 1), 8, 512);
}

/// Each of `marks`, a number between each two, and one beyond each end.
std::vector<Literal> numbers_round(const std::set<double>& marks) {
  const auto reach = [](double mark) { return std::max(1.0, std::abs(mark)); };
  std::vector<Literal> numbers;
  for (auto mark = marks.begin(); mark != marks.end(); ++mark) {
    const auto next = std::next(mark);
    numbers.emplace_back(next == marks.end() ? *mark + reach(*mark) : *mark / 2 + *next / 2);
    numbers.emplace_back(*mark);
  }
  numbers.emplace_back(*marks.begin() - reach(*marks.begin()));
  return numbers;
}

}  // namespace

Conditions::Conditions(const Graph& graph) : graph_{graph} {
  for (const Variable& variable : graph.variables()) {
    names_.emplace(variable.name, id_at<VariableId>(names_.size()));
  }
}

std::map<VariableId, std::vector<Literal>> Conditions::choices(
    std::span<const ExpressionId> conditions) const {
  std::map<VariableId, std::pair<std::set<double>, std::set<std::string_view>>> marks;
  for (const ExpressionId condition : conditions) {
    const ConditionReading& reading = known(condition).reading;
    for (const VariableId variable : reading.variables) {
      auto& [numbers, texts] = marks[variable];
      numbers.insert(reading.numbers.begin(), reading.numbers.end());
      texts.insert(reading.texts.begin(), reading.texts.end());
      if (!reading.is_plain || numbers.empty()) numbers.insert(0);
    }
  }
  std::map<VariableId, std::vector<Literal>> choices;
  for (const auto& [variable, named] : marks) {
    std::vector<Literal>& values = choices[variable] = {true, false};
    if (graph_.variable(variable).type == ValueType::number) values = numbers_round(named.first);
    if (graph_.variable(variable).type == ValueType::text) {
      values.clear();
      for (const std::string_view text : named.second) values.emplace_back(std::string{text});
      // Later than all the others, so none of them.
      values.emplace_back(std::string{named.second.empty() ? "" : *named.second.rbegin()} + '?');
    }
  }
  return choices;
}

Search Conditions::search(std::span<const ExpressionId> conditions,
                          const std::function<bool()>& accept) {
  const auto values = choices(conditions);
  const std::size_t most_trials = trials_for(conditions.size());
  std::size_t cases = 1;
  for (const auto& [variable, list] : values) {
    cases = std::min(cases * list.size(), most_trials + 1);
  }
  const bool tries_all = cases <= most_trials;
  std::minstd_rand draw;
  settings_.clear();
  for (std::size_t trial = 0; trial < std::min(cases, most_trials); ++trial) {
    std::size_t digits = trial;
    for (const auto& [variable, list] : values) {
      settings_[variable] = list[(tries_all ? digits : draw() >> 8) % list.size()];
      digits /= list.size();
    }
    apply();
    if (accept()) return Search::found;
  }
  const auto is_plain = [&](ExpressionId condition) { return known(condition).reading.is_plain; };
  return tries_all && std::ranges::all_of(conditions, is_plain) ? Search::impossible
                                                                : Search::not_found;
}

bool Conditions::holds(ExpressionId condition) {
  if (condition == ExpressionId::none) return true;
  Known& one = known(condition);
  if (one.tried != trial_) {
    one.tried = trial_;
    one.held = character_->holds(graph_.text(condition)).value_or(false);
  }
  return one.held;
}

Settings Conditions::settings_for(std::span<const ExpressionId> conditions) const {
  Settings settings;
  for (const ExpressionId condition : conditions) {
    for (const VariableId variable : known(condition).reading.variables) {
      if (const auto tried = settings_.find(variable); tried != settings_.end()) {
        settings.insert(*tried);
      }
    }
  }
  return settings;
}

std::optional<Settings> Conditions::satisfy(std::span<const ExpressionId> conditions) {
  const auto all_hold = [&] {
    return std::ranges::all_of(conditions, [&](ExpressionId one) { return holds(one); });
  };
  return search(conditions, all_hold) == Search::found ? std::optional{settings_} : std::nullopt;
}

bool Conditions::never_holds(ExpressionId condition) {
  Known& one = known(condition);
  if (!one.never_holds) {
    one.never_holds =
        condition != ExpressionId::none && one.reading.is_plain &&
        search({&condition, 1}, [&] { return holds(condition); }) == Search::impossible;
  }
  return *one.never_holds;
}

bool Conditions::implies(ExpressionId premise, ExpressionId conclusion) {
  if (conclusion == ExpressionId::none || &known(premise) == &known(conclusion)) return true;
  const ConditionReading& a = known(premise).reading;
  const ConditionReading& b = known(conclusion).reading;
  const bool related = std::ranges::find_first_of(a.variables, b.variables) != a.variables.end();
  if (!a.is_plain || !b.is_plain || !(related || b.variables.empty())) return false;
  const auto refutes = [&] { return holds(premise) && !holds(conclusion); };
  return search(std::array{premise, conclusion}, refutes) == Search::impossible;
}

bool Conditions::is_fleeting(ExpressionId condition) const {
  const ConditionReading& reading = known(condition).reading;
  return reading.reads_states || std::ranges::any_of(reading.variables, [&](VariableId variable) {
           return graph_.variable(variable).type == ValueType::trigger;
         });
}

Conditions::Known& Conditions::known(ExpressionId condition) const {
  const std::string_view text = condition == ExpressionId::none ? "" : graph_.text(condition);
  const auto [entry, is_new] = known_.try_emplace(text);
  if (is_new) entry->second.reading = read_condition(text, graph_, names_);
  return entry->second;
}

void Conditions::apply() {
  if (!character_) character_.emplace(graph_);
  // Nothing else takes a trigger back.
  if (std::exchange(triggered_, false)) character_->reset();
  for (const auto& [variable, value] : settings_) {
    triggered_ = triggered_ || graph_.variable(variable).type == ValueType::trigger;
  }
  check::apply(settings_, *character_);
  ++trial_;
}

}  // namespace segue::check
