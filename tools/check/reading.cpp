#include "reading.hpp"

#include <string>

#include <segue/graph/tokens.hpp>

namespace segue::check {
namespace {

/// Gives `v` for a variable that is not a flag, and else `b`.
char read_name(std::string_view name, const Graph& graph, const VariableNames& names,
               ConditionReading& reading) {
  const auto found = names.find(name);
  if (found == names.end()) {
    reading.reads_states = reading.reads_states || name == "in" || name == "failed";
    reading.is_plain = reading.is_plain && (name == "true" || name == "false");
    return 'b';
  }
  reading.variables.push_back(found->second);
  const ValueType type = graph.variable(found->second).type;
  return type == ValueType::number || type == ValueType::text ? 'v' : 'b';
}

}  // namespace

ConditionReading read_condition(std::string_view source, const Graph& graph,
                                const VariableNames& names) {
  using enum Token::Kind;
  ConditionReading reading;
  std::string outline;  // A letter for each operand, `<` for each comparison, and other operators.
  for (Token token = next_token(source, 0); token.kind != end;
       token = next_token(source, token.end)) {
    if (token.kind == name) {
      outline += read_name(token.spelling, graph, names, reading);
    } else if (token.kind == number) {
      reading.numbers.push_back(outline.ends_with('-') ? -token.number : token.number);
      outline += 'c';
    } else if (token.kind != symbol) {
      reading.texts.push_back(token.spelling);
      outline += 'c';
    } else if (!token.is("(") && !token.is(")")) {
      const bool compares = token.spelling.find_first_of("<>=") != std::string_view::npos;
      outline += compares ? '<' : token.spelling.front();
    }
  }
  for (const std::string_view sum : {"+", "*", "/", "--", "-v", "v-", "c-", "v<v"}) {
    if (outline.find(sum) != std::string::npos) reading.is_plain = false;
  }
  return reading;
}

}  // namespace segue::check
