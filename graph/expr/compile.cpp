#include "expr/compile.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>
#include <segue/graph/tokens.hpp>

#include "definition.hpp"

namespace segue {
namespace {

using enum ValueType;

struct Binary {
  std::string_view symbol;
  int precedence;
  Op op;
  std::optional<ValueType> takes;  ///< Empty for any two of one type.
  ValueType gives;
};

constexpr int unary_precedence = 7;

// clang-format off
constexpr std::array<Binary, 13> binaries{{
    {"||", 1, Op::either, boolean, boolean}, {"&&", 2, Op::both, boolean, boolean},
    {"==", 3, Op::equal, {}, boolean},       {"!=", 3, Op::unequal, {}, boolean},
    {"<", 4, Op::less, number, boolean},     {"<=", 4, Op::less_equal, number, boolean},
    {">", 4, Op::greater, number, boolean},  {">=", 4, Op::greater_equal, number, boolean},
    {"+", 5, Op::add, number, number},       {"-", 5, Op::subtract, number, number},
    {"*", 6, Op::multiply, number, number},  {"/", 6, Op::divide, number, number},
    {"**", 8, Op::power, number, number}}};

struct Function {
  std::string_view name;
  Op op;
  std::uint8_t arguments;
};

constexpr std::array<Function, 10> functions{{
    {"sin", Op::sin, 1}, {"cos", Op::cos, 1}, {"abs", Op::abs, 1}, {"min", Op::min, 2},
    {"max", Op::max, 2}, {"clamp", Op::clamp, 3}, {"match", Op::match, 2},
    {"match_2d", Op::match_2d, 4}, {"match_range", Op::match_range, 4},
    {"match_range_2d", Op::match_range_2d, 8}}};
// clang-format on

/// A suggestion of the operator that other languages spell as `written`, or nothing.
std::string operator_for(std::string_view written) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> spellings{{{"=", "=="},
                                                                                    {"&", "&&"},
                                                                                    {"and", "&&"},
                                                                                    {"|", "||"},
                                                                                    {"or", "||"},
                                                                                    {"not", "!"},
                                                                                    {"^", "**"}}};
  for (const auto& [other, ours] : spellings) {
    if (other == written) return fmt::format("; did you mean \"{}\"?", ours);
  }
  return {};
}

/// Precedence climbing. After the first problem it sees only the end of the source.
class Compiler {
 public:
  Compiler(std::string_view source, const Scope& scope, std::vector<std::string>& texts)
      : source_{source}, scope_{scope}, texts_{texts}, token_{next_token(source, 0)} {}

  Result<Program> run(ValueType wanted) {
    const Token first = token_;
    program_.type = expression(1);
    if (token_.kind != Token::Kind::end) unexpected("an operator");
    require(wanted, program_.type, first, "the expression");
    if (!problems_.empty()) return tl::make_unexpected(std::move(problems_));
    program_.text = source_;
    return std::move(program_);
  }

 private:
  ValueType expression(int least_precedence) {
    const Token first = token_;
    ValueType type = operand();
    for (;;) {
      const auto* binary =
          std::ranges::find_if(binaries, [&](const Binary& b) { return token_.is(b.symbol); });
      if (binary == binaries.end() || binary->precedence < least_precedence) return type;
      advance();
      const Token second = token_;
      compared_ = type;
      const ValueType right =
          binary->op == Op::power ? nested(unary_precedence) : expression(binary->precedence + 1);
      const ValueType takes = binary->takes.value_or(type);
      require(takes, type, first, "the left side of", binary->symbol);
      require(takes, right, second, "the right side of", binary->symbol);
      emit({binary->op, 2});
      type = binary->gives;
    }
  }

  ValueType nested(int least_precedence) {
    if (++depth_ > max_expression_depth) {
      return fail(token_, "limit",
                  fmt::format("the expression is nested more than {} deep", max_expression_depth));
    }
    const ValueType type = expression(least_precedence);
    --depth_;
    return type;
  }

  ValueType operand() {
    const Token token = token_;
    if (token.is("-") || token.is("+") || token.is("!")) {
      advance();
      const ValueType type = token.is("!") ? boolean : number;
      require(type, nested(unary_precedence), token, "what follows", token.spelling);
      if (!token.is("+")) emit({token.is("!") ? Op::invert : Op::negate, 1});
      return type;
    }
    if (accept("(")) {
      const ValueType type = nested(1);
      expect(")");
      return type;
    }
    if (token.kind == Token::Kind::number) return constant(number, token.number);
    if (token.kind == Token::Kind::text) {
      return constant(text, text_value(texts_.emplace_back(token.spelling)));
    }
    if (token.kind != Token::Kind::name) return unexpected("a value");
    if (token.spelling == "true") return constant(boolean, 1);
    if (token.spelling == "false") return constant(boolean, 0);
    advance();
    if (!accept("(")) return variable(token);
    return token.spelling == "in" ? state_test() : call(token);
  }

  ValueType constant(ValueType type, double value) {
    advance();
    emit({Op::constant, 0, 0, value});
    return type;
  }

  ValueType variable(const Token& name) {
    if (name.spelling == "failed") {
      emit({Op::failed});
      return boolean;
    }
    const Result<VariableId> id = scope_.find_variable(name.spelling);
    if (!id) {
      const bool is_text = compared_ == text;
      return fail(name, id.error()[0].code,
                  id.error()[0].message +
                      (is_text ? "; a text goes in single quotes" : operator_for(name.spelling)));
    }
    const ValueType type = scope_.definition.variables[index(*id)].type;
    emit({type == trigger ? Op::trigger : Op::variable, 0, index(*id)});
    program_.reads |= reads_of(*id);
    if (type != trigger) return type;
    program_.reads |= reads_trigger;
    program_.triggers.push_back(*id);
    return boolean;
  }

  ValueType state_test() {
    if (token_.kind != Token::Kind::text) return unexpected("a state's name in single quotes");
    const Result<StateId> id = scope_.find_state(token_.spelling);
    if (!id) return fail(token_, id.error()[0].code, id.error()[0].message);
    const bool own = scope_.definition.state(*id).graph == scope_.graph;
    program_.reads |= own ? reads_own_state : reads_other_graph;
    program_.states.emplace_back(token_.spelling, *id);
    emit({Op::in, 0, index(*id)});
    advance();
    expect(")");
    return boolean;
  }

  ValueType call(const Token& name) {
    const auto* function = std::ranges::find(functions, name.spelling, &Function::name);
    if (function == functions.end()) {
      Suggestion suggestion{name.spelling};
      for (const Function& known : functions) suggestion.consider(known.name);
      return fail(name, "unknown-function",
                  fmt::format("no function \"{}\"{}", name.spelling, suggestion.text()));
    }
    std::size_t count = 0;
    do {
      const Token argument = token_;
      require(number, nested(1), argument, "an argument of", function->name);
      ++count;
    } while (accept(","));
    expect(")");
    if (count != function->arguments) {
      fail(name, "expression-syntax",
           fmt::format("{} takes {} arguments, not {}", name.spelling, function->arguments, count));
    }
    emit({function->op, function->arguments});
    return number;
  }

  void emit(const Instruction& instruction) {
    if (!problems_.empty()) return;
    program_.code.push_back(instruction);
    stack_ = stack_ + 1 - instruction.arguments;
    if (stack_ > max_expression_stack) fail(token_, "limit", "the expression is too large");
  }

  void advance() {
    if (problems_.empty()) token_ = next_token(source_, token_.end);
  }

  bool accept(std::string_view symbol) {
    const bool found = token_.is(symbol);
    if (found) advance();
    return found;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) unexpected(fmt::format("\"{}\"", symbol));
  }

  void require(ValueType wanted, ValueType found, const Token& at, std::string_view part,
               std::string_view whole = {}) {
    if (wanted == found) return;
    fail(at, "wrong-type",
         fmt::format("{}{}{} must be {}, but is {}", part, whole.empty() ? "" : " ", whole,
                     described(wanted), described(found)));
  }

  ValueType unexpected(std::string_view wanted) {
    std::string found = fmt::format("\"{}\"", token_.spelling);
    if (token_.kind == Token::Kind::end) found = "the end of the expression";
    if (token_.spelling == "'" || token_.spelling == "\"") found = "a quote that is never closed";
    found += token_.is(",") ? "; decimals take a point, as in 0.5" : operator_for(token_.spelling);
    return fail(token_, "expression-syntax", fmt::format("expected {}, found {}", wanted, found));
  }

  ValueType fail(const Token& at, std::string code, std::string message) {
    if (problems_.empty()) {
      const auto column = std::ranges::count_if(source_.substr(0, at.offset),
                                                [](char c) { return (c & 0xC0) != 0x80; });
      problems_.push_back({"", {0, static_cast<int>(column)}, std::move(code), std::move(message)});
    }
    token_ = {};
    return number;
  }

  std::string_view source_;
  const Scope& scope_;
  std::vector<std::string>& texts_;
  Token token_;
  Program program_;
  Diagnostics problems_;
  ValueType compared_ = number;  ///< The left side of the latest operator.
  int depth_ = 0;
  std::size_t stack_ = 0;
};

}  // namespace

Result<Program> compile(std::string_view source, ValueType wanted, const Scope& scope,
                        std::vector<std::string>& texts) {
  return Compiler{source, scope, texts}.run(wanted);
}

std::string_view described(ValueType type) {
  constexpr std::array names{"a number", "true or false", "a text", "a trigger"};
  return names.at(static_cast<std::size_t>(type));
}

}  // namespace segue
