#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <segue/graph/diagnostic.hpp>

#include "expr/program.hpp"
#include "names.hpp"

namespace segue {

/// Parses and type-checks `source`, which must give a `wanted`. The texts that it holds are added
/// to `texts`. A diagnostic has no file, and its column counts from 0 within `source`.
[[nodiscard]] Result<Program> compile(std::string_view source, ValueType wanted, const Scope& scope,
                                      std::vector<std::string>& texts);

/// Such as `a number`.
[[nodiscard]] std::string_view described(ValueType type);

}  // namespace segue
