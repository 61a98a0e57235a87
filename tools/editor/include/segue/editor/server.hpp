#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <segue/graph/registry.hpp>

namespace segue::editor {

/// Serves the live editor of one graph to a browser on the same machine.
class Server {
 public:
  /// Loads the graph and takes a port on the loopback address: any free one, if `port` is 0.
  [[nodiscard]] static Result<std::unique_ptr<Server>> open(const std::filesystem::path& graph,
                                                            const Registry& registry, int port);
  virtual ~Server() = default;

  /// The page's address. It holds the token without which every request is refused.
  [[nodiscard]] virtual std::string url() const = 0;
  /// Answers requests until `stop`.
  virtual void run() = 0;
  /// From another thread, once `run` has answered a request.
  virtual void stop() = 0;
};

}  // namespace segue::editor
