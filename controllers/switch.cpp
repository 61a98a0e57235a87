#include <charconv>
#include <cmath>
#include <map>

#include <segue/controllers/built_in.hpp>

namespace segue {
namespace {

std::optional<double> value_of(const std::string& key, ValueType type, Setup& setup) {
  if (type == ValueType::text) return setup.intern(key);
  if (type != ValueType::number) {
    return key == "true" || key == "false" ? std::optional{key == "true" ? 1.0 : 0.0}
                                           : std::nullopt;
  }
  double number = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), number);
  const bool is_number =
      error == std::errc{} && end == key.data() + key.size() && std::isfinite(number);
  return is_number ? std::optional{number} : std::nullopt;
}

struct Switch {
  static constexpr bool draws = false;

  Input variable;
  Map<Child> cases;
  std::optional<Child> fallback;
  double fade = 0.2;
  std::map<double, Child> by_value;

  static void describe(Fields<Switch>& f) {
    f.required("variable", &Switch::variable, "The variable whose value picks the case");
    f.required("cases", &Switch::cases, "What to play for each value");
    f.optional("default", &Switch::fallback, "What to play for any other value");
    f.optional("fade", &Switch::fade, "Seconds of blend when the variable changes")
        .within(0, max_seconds);
  }

  void prepare(Setup& setup) {
    setup.children_take_turns(true);
    if (cases.empty() && !fallback) {
      setup.error("cases", "out-of-range", "a switch needs a case or a default");
    }
    const ValueType type = setup.type(variable.id);
    for (const auto& [key, child] : cases) {
      const std::optional<double> value = value_of(key, type, setup);
      if (!value) {
        setup.error("cases/" + key, "wrong-type",
                    "the case \"" + key + "\" must be " +
                        (type == ValueType::number ? "a number" : "true or false") +
                        ", as the variable is");
      } else if (!by_value.emplace(*value, child).second) {
        setup.error("cases/" + key, "repeated-key",
                    "another case has the same value as \"" + key + '"');
      }
    }
  }

  void choose(Query& query) const {
    if (!query.may_have_changed(variable)) return;
    const double value = query.value(variable);
    if (const auto match = by_value.find(value); match != by_value.end()) {
      return query.play(match->second, fade);
    }
    if (fallback) return query.play(*fallback, fade);
    query.report("no-case", "the switch has no case for its variable's value, and no default");
    if (query.entering()) query.play(cases.front().second);
  }
};

}  // namespace

void add_switch_controller(Registry& registry) {
  registry.add<Switch>("switch", "Plays the case that a variable's value picks");
}

}  // namespace segue
