#include <fstream>
#include <random>

#include <gmock/gmock.h>

#include <segue/controllers/built_in.hpp>
#include <segue/graph/character.hpp>
#include <segue/graph/load.hpp>

namespace segue::test {
namespace {

using testing::HasSubstr;

/// Its files' names fit no one code page of Windows.
struct ForeignFolder : testing::Test {
  ForeignFolder() {
    std::filesystem::create_directories(folder / u8"Körper 🦓");
    std::ofstream{graph_file} << R"({"graphs": [{"file": "Körper 🦓\\腕.json", "name": "arm"}],
                                     "states": [{"name": "idle", "controllers": []}]})";
  }
  ~ForeignFolder() override { std::filesystem::remove_all(folder); }

  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("segue-" + std::to_string(std::random_device{}()));
  std::filesystem::path graph_file = folder / u8"来園者é.graph.json";
};

TEST_F(ForeignFolder, AGraphFindsItsFilesAndIsNamedInUtf8) {
  std::ofstream{folder / u8"Körper 🦓" / u8"腕.json"}
      << R"({"states": [{"name": "wave", "controllers": []}]})";
  const Result<LoadedGraph> loaded = load_graph(graph_file, built_in_controllers());
  ASSERT_TRUE(loaded) << to_string(loaded.error());
  EXPECT_TRUE(loaded->graph.find_state("arm:wave"));
  EXPECT_EQ(loaded->graph.machines().front().name, "来園者é");

  std::string script;
  Character{loaded->graph}.record(&script);
  EXPECT_THAT(script, HasSubstr("/来園者é.graph.json"));
}

TEST_F(ForeignFolder, ADiagnosticNamesItsFilesInUtf8) {
  const Result<LoadedGraph> loaded = load_graph(graph_file, built_in_controllers());
  ASSERT_FALSE(loaded);
  EXPECT_THAT(loaded.error().front().file, testing::EndsWith("/来園者é.graph.json"));
  EXPECT_THAT(loaded.error().front().message, HasSubstr("/Körper 🦓/腕.json: cannot read"));
}

}  // namespace
}  // namespace segue::test
