#pragma once

#include <string>
#include <string_view>

#include "snapshot/saved.hpp"

namespace segue {

/// What a stored snapshot holds.
struct Stored {
  Saved saved;
  Outset outset;
};

[[nodiscard]] std::string write_snapshot(Stored stored);
[[nodiscard]] Result<Stored> read_snapshot(std::string_view bytes);

}  // namespace segue
