#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include <segue/graph/raw_asset.hpp>

namespace segue::assimp {

struct Allowance {
  unsigned processor_seconds = 0;
  std::size_t bytes = 0;  ///< On top of what the process has already.
};

/// Runs `read` in a copy of this process, and gives its result. If it crashes or overruns its
/// allowance, that is a diagnostic for `file`.
[[nodiscard]] Result<RawAsset> read_isolated(const std::string& file, Allowance allowance,
                                             const std::function<Result<RawAsset>()>& read);

}  // namespace segue::assimp
