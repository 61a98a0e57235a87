#include <gtest/gtest.h>

#include "folders.hpp"
#include "graph/graphs.hpp"

namespace segue::test {
namespace {

/// Declares what the manual's examples take for granted, and runs one of them beside itself.
constexpr const char* surroundings = R"({
  "assets": ["a.rig"], "graphs": [{"file": "example.json"}], "states": [{"name": "outer", "controllers": []}],
  "variables": {"speed": 0, "lean": 0, "distance": 0, "tired": false, "prop": "camera"}, "triggers": {"hit": 0.1},
  "clips": {"Walk": {"duration": 1, "events": [{"name": "footL", "at": 0}, {"name": "footR", "at": 0.5}]},
    "Idle": {"duration": 1}, "Look": {"duration": 1}, "Run": {"duration": 1}, "Flinch": {"duration": 1},
    "Wave": {"duration": 1}, "Die": {"duration": 1}, "Close": {"duration": 1}, "Turn": {"duration": 1},
    "Sitting": {"duration": 1}}})";

TEST(Manual, EveryExampleOfAGraphLoads) {
  constexpr std::string_view fence = "```jsonc\n";
  int examples = 0;
  for (const char* page : {"docs/graphs.md", "docs/controllers.md", "docs/engines.md"}) {
    const std::string text = read_file(source_folder() / page, max_text_bytes).value();
    for (std::size_t at = text.find(fence); at != std::string::npos;
         at = text.find(fence, at), ++examples) {
      at += fence.size();
      const std::string example = text.substr(at, text.find("```", at) - at);
      const auto loaded =
          try_load(surroundings,
                   {{"example.json", example[0] == '{' ? example : '{' + example + '}'},
                    {"combat.graph.json", R"({"states": [{"name": "guard", "clip": "Idle"}]})"}});
      EXPECT_TRUE(loaded) << to_string(loaded.error()) << example;
    }
  }
  EXPECT_GE(examples, 16);
}

}  // namespace
}  // namespace segue::test
