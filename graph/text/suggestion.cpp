#include <segue/graph/suggestion.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace segue {
namespace {

constexpr std::size_t longest_compared = 64;

char folded(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// How many letters must be added, dropped, changed or swapped to turn `a` into `b`, case aside.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  using Row = std::array<std::size_t, longest_compared + 1>;
  std::array<Row, 3> rows{};
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    Row& row = rows[i % 3];
    const Row& above = rows[(i + 2) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

void Suggestion::consider(std::string_view known) {
  const std::size_t allowed = std::clamp<std::size_t>((unknown_.size() + 1) / 3, 1, 3);
  const auto [shorter, longer] = std::minmax({unknown_.size(), known.size()});
  std::size_t distance = std::string::npos;
  if (known.substr(known.find_last_of("/:") + 1) == unknown_) {
    distance = 0;  // The right name without its group or graph.
  } else if (longer <= longest_compared && longer - shorter <= allowed) {
    distance = edit_distance(unknown_, known);
  }
  if (distance <= allowed && distance < longer && distance < best_distance_) {
    best_ = known;
    best_distance_ = distance;
  }
}

std::string Suggestion::text() const {
  return best_.empty() ? "" : "; did you mean \"" + best_ + "\"?";
}

}  // namespace segue
