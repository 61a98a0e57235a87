#include <cstdio>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <segue/graph/suggestion.hpp>
#include <segue/plugins/loader.hpp>

#include "console.hpp"
#include "subcommand.hpp"

namespace segue::command {
namespace {

std::vector<Subcommand> subcommands() {
  return {
      init_command(),    run_command(),   test_command(),    check_command(),
      explore_command(), route_command(), inspect_command(), controllers_command(),
      schema_command(),  bake_command(),  bench_command(),
#ifdef SEGUE_DRAW
      draw_command(),
#endif
#ifdef SEGUE_EDITOR
      edit_command(),
#endif
  };
}

/// Unlike `CLI::Range`, it refuses a NaN.
CLI::Validator number_from(double min, double max) {
  const auto problem = [=](const std::string& text) {
    double value = 0;
    if (CLI::detail::lexical_cast(text, value) && value >= min && value <= max) {
      return std::string{};
    }
    return fmt::format(R"(expected a number from {} to {}, not "{}")", min, max, printable(text));
  };
  return {problem, ""};
}

template <class T>
void declare(CLI::App& app, const Option& option, T& value) {
  CLI::Option* declared = app.add_option(option.name, value, option.help);
  if (!option.name.starts_with('-')) {
    declared->required();
  } else {
    declared->allow_extra_args(false);
  }
  if constexpr (!std::is_same_v<T, std::string> && !std::is_same_v<T, std::vector<std::string>>) {
    declared->delimiter(std::is_same_v<T, std::vector<double>> ? ',' : '\0');
    declared->check(number_from(option.min, option.max))->type_name("N");
  }
}

void declare(CLI::App& app, const Option& option, TextPair& value) {
  app.add_option(option.name, value, option.help);
}

void declare(CLI::App& app, const Option& option, bool& value) {
  app.add_flag(option.name, value, option.help);
}

Exit refuse_subcommand(std::string_view name, const std::vector<Subcommand>& known) {
  Suggestion suggestion{name};
  for (const Subcommand& subcommand : known) suggestion.consider(subcommand.name);
  return refuse_usage(fmt::format(R"(no command "{}"{})", name, suggestion.text()));
}

Exit run_with_plugins(const Subcommand& subcommand, const std::vector<std::string>& plugins) {
  Registry registry = standard_registry();
  for (const std::string& plugin : plugins) {
    const Result<void> loaded = load_plugin(plugin, registry);
    if (!loaded) return complain(loaded.error());
  }
  return subcommand.run(registry);
}

Exit dispatch(int argc, char** argv) {
  CLI::App app{"Plans and plays character behaviour and animation.", "segue"};
  app.set_version_flag("--version", "segue " SEGUE_VERSION);
  app.require_subcommand(1);
  const std::vector<Subcommand> known = subcommands();
  std::vector<std::string> plugins;
  for (const Subcommand& subcommand : known) {
    CLI::App& parser = *app.add_subcommand(subcommand.name, subcommand.help);
    for (const Option& option : subcommand.options) {
      std::visit([&](auto* value) { declare(parser, option, *value); }, option.value);
    }
    declare(parser, {"--plugin", {}, "Load controllers and importers from this library"}, plugins);
  }

  if (argc < 2) {
    std::fputs(app.help().c_str(), stderr);
    return Exit::wrong_usage;
  }
  const auto chosen = std::ranges::find(known, argv[1], &Subcommand::name);
  if (chosen == known.end() && argv[1][0] != '-') return refuse_subcommand(argv[1], known);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::ok : Exit::wrong_usage;
  }
  if (chosen == known.end()) return refuse_subcommand(argv[1], known);

  const Exit exit = run_with_plugins(*chosen, plugins);
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return exit;
  return complain({{{}, {}, "unwritable-file", "cannot write to standard output"}});
}

}  // namespace
}  // namespace segue::command

int main(int argc, char** argv) {
  using namespace segue::command;
  try {
    return static_cast<int>(dispatch(argc, argv));
  } catch (const std::bad_alloc&) {
    return static_cast<int>(complain({{{}, {}, "limit", "out of memory"}}));
  }
}
