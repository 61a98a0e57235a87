#pragma once

#include <string>

#include <segue/graph/registry.hpp>

namespace segue {

/// A JSON Schema (draft 2020-12) of the graph files that can be loaded with `registry`. It covers
/// keys, types and ranges; names and expressions are for the loader to check. A string that has a
/// meaning is marked with an `x-kind` of `clip`, `expression`, `condition`, `input` or `output`.
[[nodiscard]] std::string json_schema(const Registry& registry);

/// How a value is written, as a phrase such as `a number or [min, max]`.
[[nodiscard]] std::string described(const Shape& shape);

}  // namespace segue
