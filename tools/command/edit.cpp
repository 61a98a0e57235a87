#include <cstdio>

#include <fmt/core.h>

#include <segue/editor/server.hpp>

#include "console.hpp"

namespace segue::command {
namespace {

struct Arguments {
  std::string graph;
  std::uint64_t port = 0;
};

Exit edit(const Arguments& arguments, const Registry& registry) {
  const auto server =
      editor::Server::open(arguments.graph, registry, static_cast<int>(arguments.port));
  if (!server) return complain(server.error());
  say(fmt::format("Open {}", (*server)->url()));
  say("Ctrl+C stops the editor, and drops any edits that are not saved.");
  std::fflush(stdout);
  (*server)->run();
  return Exit::ok;
}

}  // namespace

Subcommand edit_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"edit",
          "Play and edit a graph in the browser",
          {
              {"GRAPH", &arguments->graph, "A graph file"},
              {"--port", &arguments->port, "The port to listen on (any free one)", 0, 65535},
          },
          [arguments](const Registry& registry) { return edit(*arguments, registry); }};
}

}  // namespace segue::command
