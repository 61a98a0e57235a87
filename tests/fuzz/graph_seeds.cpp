#include <fmt/core.h>

#include "folders.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/seeds.hpp"
#include "graph/random_graphs.hpp"

namespace segue::fuzz {
namespace {

constexpr std::string_view graph_ending = ".graph.json";

/// The file, with the graph files beside it that it names, and those that they do.
std::string bundle_of(const std::filesystem::path& file) {
  std::string bundle = bytes_of(file);
  std::vector<std::filesystem::path> others = files_in(file.parent_path(), graph_ending);
  const auto is_named = [&](const std::filesystem::path& other) {
    return bundle.find(other.filename().string()) != std::string::npos;
  };
  for (auto other = others.end(); (other = std::ranges::find_if(others, is_named)) != others.end();
       others.erase(other)) {
    bundle += bundled(other->filename().string(), bytes_of(*other));
  }
  return bundle;
}

void add_own_files(std::string_view ending, Seeds& seeds) {
  for (const char* folder : {"tests/fuzz/seeds", "examples", "tests/scenarios"}) {
    for (const auto& file : files_in(test::source_folder() / folder, ending)) {
      // These need other people's assets, or a plugin library.
      const std::string inner = file.parent_path().filename().string();
      if (inner != "with-assets" && inner != "tests") seeds.push_back(bundle_of(file));
    }
  }
}

}  // namespace

Seeds graph_seeds() {
  Seeds seeds;
  for (unsigned seed = 0; seed < 48; ++seed) {
    test::Dice dice{seed};
    const test::RandomGraph graph{dice};
    std::string& bundle = seeds.emplace_back('{' + graph.fields + '}');
    for (const auto& [name, fields] : graph.files) bundle += bundled(name, '{' + fields + '}');
  }
  add_own_files(graph_ending, seeds);
  return seeds;
}

Seeds scenario_seeds() {
  Seeds seeds;
  add_own_files(".scenario", seeds);
  return seeds;
}

}  // namespace segue::fuzz
