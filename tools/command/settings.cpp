#include "settings.hpp"

#include <fmt/core.h>

namespace segue::command {

Result<check::Settings> read_settings(const std::vector<std::string>& texts, const Actor& actor) {
  const std::filesystem::path no_file;
  check::Settings settings;
  for (const std::string& text : texts) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
      return failure({}, "syntax", fmt::format(R"(--set takes NAME=VALUE, not "{}")", text));
    }
    const Result<VariableId> variable = actor.graph.find_variable(text.substr(0, equals));
    if (!variable) return tl::make_unexpected(variable.error());

    const std::string value = text.substr(equals + 1);
    if (actor.graph.variable(*variable).type == ValueType::text) {
      settings[*variable] = value;
      continue;
    }
    scenario::Words words{no_file, {0, value}, &actor};
    settings[*variable] = words.value(*variable);
    words.finish();
    if (words.problem()) return tl::make_unexpected(Diagnostics{*words.problem()});
  }
  return settings;
}

Result<Character> place_character(const Actor& actor, const std::vector<std::string>& texts,
                                  const std::string& state, std::optional<double> phase) {
  Character character{actor.graph};
  return read_settings(texts, actor)
      .and_then([&](const check::Settings& settings) { return check::apply(settings, character); })
      .and_then([&] { return character.teleport(state, phase); })
      .map([&] { return std::move(character); });
}

}  // namespace segue::command
