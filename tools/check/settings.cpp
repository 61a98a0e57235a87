#include <segue/check/settings.hpp>

namespace segue::check {

Result<void> apply(const Settings& settings, Character& character) {
  for (const auto& [variable, value] : settings) {
    Result<void> applied;
    if (character.graph().variable(variable).type != ValueType::trigger) {
      applied = character.set(variable, scenario::to_value(value));
    } else if (value == scenario::Literal{true}) {
      applied = character.trigger(variable);
    }
    if (!applied) return applied;
  }
  return {};
}

std::string describe(const Graph& graph, const Settings& settings) {
  std::string text;
  for (const auto& [variable, value] : settings) {
    if (!text.empty()) text += ", ";
    text += graph.variable(variable).name + " = " + scenario::spell_value(value);
  }
  return text;
}

}  // namespace segue::check
