#include <fmt/core.h>

#include <segue/files/replace_file.hpp>

#include "console.hpp"

namespace segue::command {
namespace {

struct BakeArguments {
  std::string graph;
  std::string output;
  std::vector<std::string> assets;
  std::vector<std::string> root_motion_clips;
};

/// `hero.graph.json` gives `hero.segue`, beside it.
std::filesystem::path default_output(std::filesystem::path graph) {
  const std::string name = graph.filename().string();
  return graph.replace_filename(name.substr(0, name.find('.', 1)) + ".segue");
}

Result<void> write_baked(const Baked& baked, const std::filesystem::path& file) {
  std::error_code unused;  // Writing the file reports it.
  for (const std::filesystem::path& source : baked.sources) {
    if (!std::filesystem::equivalent(file, source, unused)) continue;
    return failure(
        file.string(), "file-exists",
        fmt::format("this is {}, one of the sources; name another file with -o", source.string()));
  }
  std::filesystem::create_directories(file.parent_path(), unused);
  return replace_file(file, baked.bytes);
}

Exit bake_to_file(const BakeArguments& arguments, const Registry& registry) {
  const std::filesystem::path file = arguments.output.empty()
                                         ? default_output(arguments.graph)
                                         : std::filesystem::path{arguments.output};
  if (!is_baked_file(file)) return refuse_usage("a baked file's name must end in .segue");
  const Result<Baked> baked =
      bake(arguments.graph, registry,
           {.more_assets = {arguments.assets.begin(), arguments.assets.end()},
            .root_motion_clips = arguments.root_motion_clips});
  if (!baked) return complain(baked.error());
  complain(baked->warnings);
  if (const Result<void> written = write_baked(*baked, file); !written) {
    return complain(written.error());
  }
  say(fmt::format("Wrote {} ({})", printable(file.string()), counted(baked->bytes.size(), "byte")));
  return Exit::ok;
}

}  // namespace

Subcommand bake_command() {
  const auto arguments = std::make_shared<BakeArguments>();
  return {
      "bake",
      "Write a graph, its rig and its compiled clips as one file that loads quickly",
      {
          {"GRAPH", &arguments->graph, "A graph file"},
          {"-o,--output", &arguments->output, "The file to write (NAME.segue, beside the graph)"},
          {"--asset", &arguments->assets, "Bake in the clips of a further asset, for motions"},
          {"--root-motion", &arguments->root_motion_clips,
           "Prepare a clip for motions with root motion"},
      },
      [arguments](const Registry& registry) { return bake_to_file(*arguments, registry); }};
}

}  // namespace segue::command
