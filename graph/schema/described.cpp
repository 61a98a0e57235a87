#include <segue/graph/schema.hpp>

#include <fmt/format.h>

namespace segue {

std::string described(const Shape& shape) {
  using enum Shape::Kind;
  std::vector<std::string> options;
  for (const std::string_view option : shape.words) {
    if (!option.empty()) options.push_back(fmt::format("\"{}\"", option));
  }
  if (shape.kind == choice || shape.kind == placed || shape.kind == later) {
    for (const Shape& inner : shape.inner) options.push_back(described(inner));
  }
  if (shape.kind == child && !options.empty()) return "an object";
  if (!options.empty()) return fmt::format("{}", fmt::join(options, " or "));
  constexpr std::array names{"true or false",
                             "a number",
                             "a string",
                             "",
                             "a number or [min, max]",
                             "a list of two numbers",
                             "a clip's name",
                             "a number or an expression in a string",
                             "a condition in a string",
                             "a variable's name",
                             "a variable's name",
                             "a controller or a clip's name",
                             "a list",
                             "an object",
                             "an object"};
  return names.at(static_cast<std::size_t>(shape.kind));
}

}  // namespace segue
