#include "tools/files.hpp"

#include <stdexcept>

#include "folders.hpp"

namespace segue::test {

scenario::Harness harness_with(Files files) {
  scenario::Harness harness;
  harness.load.read = [files = std::move(files)](const std::filesystem::path& path,
                                                 std::size_t limit) -> Result<std::string> {
    if (const auto file = files.find(path.generic_string()); file != files.end()) {
      return file->second;
    }
    if (path == "probe.gltf") return read_file(source_folder() / "tests/scenarios" / path, limit);
    return read_file(path, limit);
  };
  return harness;
}

Actor load_text(const std::string& graph, Files others, const Registry& registry) {
  others["test.graph.json"] = graph;
  Result<Actor> actor = load("test.graph.json", registry, harness_with(std::move(others)).load);
  if (!actor) throw std::runtime_error{to_string(actor.error())};
  return std::move(*actor);
}

}  // namespace segue::test
