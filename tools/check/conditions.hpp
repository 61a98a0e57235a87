#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <segue/check/settings.hpp>

#include "reading.hpp"

namespace segue::check {

enum class Search : std::uint8_t {
  found,
  impossible,  ///< Every case that the conditions can tell apart was tried.
  not_found,
};

/// Reasons about conditions by trying values: each one that they name, and those between.
/// `ExpressionId::none` is the condition that always holds.
class Conditions {
 public:
  explicit Conditions(const Graph& graph);

  /// Tries values for the variables of `conditions` until `accept` is content. They then stay.
  Search search(std::span<const ExpressionId> conditions, const std::function<bool()>& accept);
  /// With the values being tried, and each graph in its start state.
  [[nodiscard]] bool holds(ExpressionId condition);
  /// The values being tried for the variables of `conditions`.
  [[nodiscard]] Settings settings_for(std::span<const ExpressionId> conditions) const;
  /// Values under which all of `conditions` hold.
  [[nodiscard]] std::optional<Settings> satisfy(std::span<const ExpressionId> conditions);

  // These are true only where it is certain.

  [[nodiscard]] bool never_holds(ExpressionId condition);
  [[nodiscard]] bool implies(ExpressionId premise, ExpressionId conclusion);

  /// Whether a transition can make it false: it reads a trigger, or which state is current.
  [[nodiscard]] bool is_fleeting(ExpressionId condition) const;

  /// For each variable that `conditions` read, the values worth trying.
  [[nodiscard]] std::map<VariableId, std::vector<scenario::Literal>> choices(
      std::span<const ExpressionId> conditions) const;

 private:
  /// All conditions with one text.
  struct Known {
    ConditionReading reading;
    std::optional<bool> never_holds;
    std::size_t tried = 0;  ///< The trial that `held` is for.
    bool held = false;
  };

  [[nodiscard]] Known& known(ExpressionId condition) const;
  void apply();

  const Graph& graph_;
  VariableNames names_;
  mutable std::unordered_map<std::string_view, Known> known_;
  std::optional<Character> character_;
  Settings settings_;
  std::size_t trial_ = 0;
  bool triggered_ = false;
};

}  // namespace segue::check
