#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

#include "importing/refusal.hpp"

namespace segue::importing {

/// Gathers the joints or clips that share a problem, so that one warning names them.
class NameList {
 public:
  void add(std::string_view name) { names_.emplace(name); }

  /// Warns `problem: "a", "b" and 3 more`, unless the list is empty.
  void warn(Diagnostics& warnings, std::string_view problem) const {
    constexpr std::size_t most = 8;
    std::string list;
    std::size_t shown = 0;
    for (auto name = names_.begin(); name != names_.end() && shown < most; ++name, ++shown) {
      list += fmt::format("{}\"{}\"", shown == 0 ? "" : ", ", *name);
    }
    if (shown < names_.size()) list += fmt::format(" and {} more", names_.size() - shown);
    if (shown > 0) warnings.push_back(unsupported(fmt::format("{}: {}", problem, list)));
  }

 private:
  std::set<std::string, std::less<>> names_;
};

}  // namespace segue::importing
