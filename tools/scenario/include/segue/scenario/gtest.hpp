#pragma once

/// @file
/// Scenarios as GoogleTest cases. segue does not link GoogleTest: the program that includes this
/// does.

#include <filesystem>
#include <functional>
#include <string>

#include <gtest/gtest.h>

#include <segue/scenario/suite.hpp>

/// At file scope: `SEGUE_SCENARIOS(Hero, "tests/hero", make_harness);`. The arguments after the
/// suite's name are those of `register_scenarios`.
#define SEGUE_SCENARIOS(Suite, ...)                               \
  [[maybe_unused]] static const bool segue_scenarios_of_##Suite = \
      ::segue::scenario::register_scenarios(#Suite, __VA_ARGS__)

namespace segue::scenario {

/// Makes `body` a test, which runs inside a `Fixture`.
template <class Fixture>
void register_case(const std::string& suite, const std::string& name, const std::string& file,
                   const std::function<void()>& body) {
  struct Case : Fixture {
    std::function<void()> run;
    void TestBody() override { run(); }
  };
  testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, file.c_str(), 1,
                        [body]() -> Fixture* {
                          auto* test = new Case;
                          test->run = body;
                          return test;
                        });
}

/// `walk/turn-round.scenario` gives `walk_turn_round`.
inline std::string case_name(std::filesystem::path relative) {
  std::string name = relative.replace_extension().generic_string();
  for (char& c : name) {
    if (std::string_view{" -./:*?#\"\\;[]"}.find(c) != std::string_view::npos) c = '_';
  }
  return name;
}

/// Makes each scenario in and below `folder` a test of `suite`, and a failing test if there is
/// none. `make_harness` is called as each test runs, after the fixture's `SetUp`.
template <class Fixture = testing::Test>
bool register_scenarios(const std::string& suite, const std::filesystem::path& folder,
                        const std::function<Harness()>& make_harness = {},
                        const TestOptions& options = {}) {
  const auto files = find_scenarios(folder);
  if (!files) {
    register_case<Fixture>(suite, "HasScenarios", folder.string(),
                           [files] { ADD_FAILURE() << to_string(files.error()); });
    return false;
  }
  for (const std::filesystem::path& file : *files) {
    const std::string name =
        case_name(file == folder ? file.filename() : file.lexically_relative(folder));
    register_case<Fixture>(suite, name, file.string(), [=] {
      const TestResult result =
          test_scenario(file, make_harness ? make_harness() : Harness{}, options);
      if (result.passed()) return;
      const Diagnostic& first = result.problems.front();
      ADD_FAILURE_AT(first.file.c_str(), first.at.line) << result.report();
    });
  }
  return true;
}

}  // namespace segue::scenario
