#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <segue/graph/registry.hpp>

namespace segue::command {

enum class Exit : int { ok = 0, failed = 1, wrong_usage = 2 };

/// An option's two values.
using TextPair = std::pair<std::string, std::string>;

/// An option such as `-o,--output`, or a required argument such as `GRAPH`. They are plain data, so
/// that only main.cpp compiles the command-line library.
struct Option {
  std::string name;
  /// A `bool` makes a flag. An option with a list may be repeated; numbers may be joined by commas.
  std::variant<bool*, std::string*, double*, std::optional<double>*, std::uint64_t*,
               std::vector<std::string>*, std::vector<double>*, TextPair*>
      value;
  std::string help;
  double min = 0;  ///< Of a number.
  double max = std::numeric_limits<double>::max();
};

struct Subcommand {
  std::string name;
  std::string help;
  std::vector<Option> options;
  /// Owns what the options point to.
  std::function<Exit(const Registry&)> run;
};

// Each has a file of its own, and a line in main.cpp.

[[nodiscard]] Subcommand run_command();
[[nodiscard]] Subcommand test_command();
[[nodiscard]] Subcommand check_command();
[[nodiscard]] Subcommand explore_command();
[[nodiscard]] Subcommand init_command();
[[nodiscard]] Subcommand route_command();
[[nodiscard]] Subcommand inspect_command();
[[nodiscard]] Subcommand bake_command();
[[nodiscard]] Subcommand bench_command();
[[nodiscard]] Subcommand controllers_command();
[[nodiscard]] Subcommand schema_command();
[[nodiscard]] Subcommand draw_command();
[[nodiscard]] Subcommand edit_command();

}  // namespace segue::command
