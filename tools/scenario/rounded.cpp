#include <segue/scenario/rounded.hpp>

#include <fmt/core.h>

namespace segue {

std::string rounded(double value, int decimals) {
  std::string text = fmt::format("{:#.{}f}", value, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace segue
