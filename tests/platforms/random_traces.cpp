#include <array>
#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

#include <segue/graph/portable_math.hpp>

#include "graph/random_graphs.hpp"
#include "platforms/traces.hpp"

namespace segue::test {
namespace {

constexpr unsigned seeds = 400;

void replace_all(std::string& text, std::string_view old, std::string_view with) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
}

/// Adds what the other property tests cannot have, or what platforms are most apt to differ in.
void add_rough_arithmetic(std::string& fields) {
  replace_all(fields, R"("type": "blend",)", R"("type": "blend", "damping": 0.13,)");
  replace_all(fields, "match(x, 1)", "sin(x * 37) ** 2 + x ** 0.7");
  replace_all(fields, R"("weight": "y")", R"x("weight": "cos(y * 1000) + (y - 0.3) ** x")x");
  replace_all(fields, R"("phase": "y")", R"x("phase": "sin(y + x)")x");
}

void play(Character& character, Dice& dice, Trace& trace) {
  for (int call = 0; call < 20; ++call) {
    RandomGraph::disturb(dice, character);
    if (dice.one_in(3)) {
      const char* variable = dice.one_in(2) ? "x" : "y";
      if (!character.set(variable, dice.below(2000) / 1001.0)) throw std::logic_error{variable};
    }
    trace.note(character.plan(random_target(dice, character.graph())));
    for (int step = dice.below(6); step > 0; --step) {
      character.update(dice.below(100) / 701.0).value();
      trace.note(character);
    }
  }
}

}  // namespace

void trace_portable_math() {
  Dice dice{0};
  const auto number = [&] {
    const double digits = dice.below(2'000'001) / 1e6 - 1;
    return std::ldexp(digits, dice.one_in(8) ? dice.below(2090) - 1070 : dice.below(16) - 4);
  };
  std::uint64_t hash = 0;
  for (int i = 0; i < 50'000; ++i) {
    const double x = number();
    const double y = number();
    const std::array results{portable::sin(x), portable::cos(x), portable::atan2(y, x),
                             portable::exp2(x), portable::pow(x, y)};
    hash = hash_text({reinterpret_cast<const char*>(results.data()), sizeof results}, hash);
  }
  fmt::print("portable-math: {:016x}\n", hash);
}

void trace_random_graphs(const Shelf& shelf) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Dice dice{seed};
    RandomGraph written{dice};
    add_rough_arithmetic(written.fields);
    for (auto& file : written.files) add_rough_arithmetic(file.second);

    const std::string name = fmt::format("random-{}", seed);
    Character character{written.load(), seed};
    Trace trace;
    play(character, dice, trace);
    trace.print(name, character);
    Character copy = shelf.restored(name, character);
    play(copy, dice, trace);
    trace.print(name + " restored", copy);
  }
}

}  // namespace segue::test
