#include <segue/check/starter.hpp>
#include <segue/files/write_file.hpp>

#include "console.hpp"

namespace segue::command {
namespace {

struct InitArguments {
  std::vector<std::string> assets;
  std::string folder = ".";
};

/// Writes both files or neither.
Result<void> write_starter(const check::Starter& starter) {
  std::error_code unused;  // Writing the file reports it.
  Diagnostics in_the_way;
  for (const std::filesystem::path& file : {starter.graph_file, starter.scenario_file}) {
    if (!std::filesystem::exists(std::filesystem::symlink_status(file, unused))) continue;
    in_the_way.push_back({file.string(),
                          {},
                          "file-exists",
                          "the file exists already; move it, or name another folder with -o"});
  }
  if (!in_the_way.empty()) return tl::make_unexpected(in_the_way);
  return write_file(starter.graph_file, starter.graph, IfExists::refuse).and_then([&] {
    Result<void> written = write_file(starter.scenario_file, starter.scenario, IfExists::refuse);
    if (!written) std::filesystem::remove(starter.graph_file, unused);
    return written;
  });
}

Exit init(const InitArguments& arguments, const Registry& registry) {
  const std::vector<std::filesystem::path> assets(arguments.assets.begin(), arguments.assets.end());
  const Result<check::Starter> starter = check::make_starter(assets, arguments.folder, registry);
  if (!starter) return complain(starter.error());
  complain(starter->warnings);
  if (const Result<void> written = write_starter(*starter); !written) {
    return complain(written.error());
  }
  say("Wrote " + printable(starter->graph_file.string()));
  say("Wrote " + printable(starter->scenario_file.string()));
  say("Next: `segue edit` shows the graph, and `segue run` or `segue test` plays the scenario.");
  return Exit::ok;
}

}  // namespace

Subcommand init_command() {
  const auto arguments = std::make_shared<InitArguments>();
  return {"init",
          "Write a starter graph and scenario from an asset's clips",
          {
              {"ASSET", &arguments->assets, "An asset file, or a rig and then files of clips"},
              {"-o,--output", &arguments->folder, "The folder to write them in (this one)"},
          },
          [arguments](const Registry& registry) { return init(*arguments, registry); }};
}

}  // namespace segue::command
