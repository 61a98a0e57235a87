#include <segue/plugins/actions.hpp>

namespace segue {
namespace {

struct Action {
  std::optional<Output> set;
  std::optional<std::string> emit;
  std::optional<std::variant<Expression, bool>> value;
  std::optional<std::string> text;
  std::optional<Condition> when;

  static void describe(Fields<Action>& f) {
    f.optional("set", &Action::set, "The variable or trigger to set");
    f.optional("emit", &Action::emit, "The event to emit");
    f.optional("value", &Action::value, "For a number or boolean variable, or for the event");
    f.optional("text", &Action::text, "For a text variable, or for the event");
    f.optional("when", &Action::when, "It is skipped unless this holds");
  }

  void prepare(Setup& setup, const std::string& path) const {
    if (set.has_value() == emit.has_value()) {
      return setup.error(path, "action-invalid", R"(an action needs one of "set" and "emit")");
    }
    if (!set) return;
    const ValueType type = setup.type(set->id);
    if ((value && text) || type != given_type()) setup.error(path, "wrong-type", advice(type));
    if (text) static_cast<void>(setup.intern(*text));
  }

  void run(Context& context) const {
    if (when && !context.value(*when)) return;
    if (emit) return context.emit(*emit, number(context), text ? std::string_view{*text} : "");
    context.set(*set, text ? text_value(*text) : number(context));
  }

 private:
  [[nodiscard]] ValueType given_type() const {
    if (!value) return text ? ValueType::text : ValueType::trigger;
    return std::holds_alternative<bool>(*value) ? ValueType::boolean : ValueType::number;
  }

  [[nodiscard]] static std::string advice(ValueType type) {
    constexpr std::array by_type{
        R"(a number variable takes only a "value" that is a number or an expression)",
        R"(a boolean variable takes only a "value" that is true or false)",
        R"(a text variable takes only a "text")", R"(a trigger takes no "value" or "text")"};
    return by_type.at(static_cast<std::size_t>(type));
  }

  [[nodiscard]] double number(Context& context) const {
    if (!value) return 0;
    if (const bool* truth = std::get_if<bool>(&*value)) return *truth ? 1 : 0;
    return context.value(std::get<Expression>(*value));
  }
};

struct Actions {
  static constexpr bool draws = false;

  std::vector<Action> on_enter;
  std::vector<Action> on_leave;

  static void describe(Fields<Actions>& f) {
    f.optional("enter", &Actions::on_enter, "Done in order as the state becomes current");
    f.optional("leave", &Actions::on_leave, "Done in order as it stops being current");
  }

  void prepare(Setup& setup) const {
    const auto prepare_all = [&](const std::vector<Action>& actions, const std::string& field) {
      for (std::size_t i = 0; i < actions.size(); ++i) {
        actions[i].prepare(setup, field + '/' + std::to_string(i));
      }
    };
    prepare_all(on_enter, "enter");
    prepare_all(on_leave, "leave");
  }

  void enter(Context& context) const {
    for (const Action& action : on_enter) action.run(context);
  }

  void leave(Context& context) const {
    for (const Action& action : on_leave) action.run(context);
  }
};

}  // namespace

void add_actions_controller(Registry& registry) {
  registry.add<Actions>("actions", "Sets variables and emits events on entering and leaving");
}

}  // namespace segue
