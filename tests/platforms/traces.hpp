#pragma once

#include "platforms/trace.hpp"

namespace segue::test {

/// Each prints a line for each thing that it plays.
void trace_portable_math();
void trace_random_graphs(const Shelf& shelf);
void trace_scenario(const std::filesystem::path& file, const Shelf& shelf);

}  // namespace segue::test
