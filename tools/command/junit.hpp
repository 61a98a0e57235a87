#pragma once

#include <span>
#include <string>

#include <segue/scenario/suite.hpp>

namespace segue::command {

/// JUnit XML with a test case for each scenario.
[[nodiscard]] std::string junit(std::span<const scenario::TestResult> results);

}  // namespace segue::command
