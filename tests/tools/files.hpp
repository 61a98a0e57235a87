#pragma once

#include <map>
#include <string>

#include <segue/scenario/harness.hpp>

namespace segue::test {

using Files = std::map<std::string, std::string>;

/// Reads `files` from memory, by their names, and `probe.gltf` from among the scenarios.
[[nodiscard]] scenario::Harness harness_with(Files files);

/// Loads `graph` as `test.graph.json`. It throws if that fails, which fails the test.
[[nodiscard]] Actor load_text(const std::string& graph, Files others = {},
                              const Registry& registry = standard_registry());

}  // namespace segue::test
