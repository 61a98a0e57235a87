#pragma once

#include <string>
#include <string_view>

namespace segue {

/// Finds the known name that an unknown one was most likely meant to be.
class Suggestion {
 public:
  /// `unknown` must outlive it.
  explicit Suggestion(std::string_view unknown) : unknown_{unknown} {}

  void consider(std::string_view known);

  /// `; did you mean "x"?`, to end a message with, or nothing if no name was near.
  [[nodiscard]] std::string text() const;

 private:
  std::string_view unknown_;
  std::string best_;
  std::size_t best_distance_ = std::string::npos;
};

/// `Suggestion::text` for a range of names.
template <class Names>
[[nodiscard]] std::string suggest(std::string_view unknown, const Names& names) {
  Suggestion suggestion{unknown};
  for (const auto& name : names) suggestion.consider(name);
  return suggestion.text();
}

}  // namespace segue
