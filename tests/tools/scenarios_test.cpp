// Every scenario in the project, at 1, 7, 60 and 144 frames a second.

#include <segue/scenario/gtest.hpp>

#include "folders.hpp"

namespace segue::test {
namespace {

std::filesystem::path scenarios(const char* folder) {
  return source_folder() / "tests/scenarios" / folder;
}

struct WithAssets : testing::Test {
  void SetUp() override {
    if (!std::filesystem::exists(assets_folder())) GTEST_SKIP() << "no third-party assets";
  }
};

/// Their graphs look for third-party files in `tests/assets`.
scenario::Harness asset_harness() {
  scenario::Harness harness;
  harness.load.read = [](const std::filesystem::path& path, std::size_t limit) {
    const std::filesystem::path asset = path.lexically_relative(source_folder() / "tests/assets");
    return read_file(*asset.begin() == ".." ? path : assets_folder() / asset, limit);
  };
  return harness;
}

SEGUE_SCENARIOS(Core, scenarios("core"));
SEGUE_SCENARIOS(States, scenarios("states"));
SEGUE_SCENARIOS(Layers, scenarios("layers"));
SEGUE_SCENARIOS(Rewind, scenarios("rewind"));
SEGUE_SCENARIOS(Commands, scenarios("commands"));
SEGUE_SCENARIOS(Messages, scenarios("messages"));
SEGUE_SCENARIOS(Hero, source_folder() / "examples/hero");
SEGUE_SCENARIOS(Popup, source_folder() / "examples/popup");
SEGUE_SCENARIOS(Visitor, source_folder() / "examples/visitor");

[[maybe_unused]] const bool with_assets =
    scenario::register_scenarios<WithAssets>("Assets", scenarios("with-assets"), asset_harness);

}  // namespace
}  // namespace segue::test
