#include <dlfcn.h>
#include <gmock/gmock.h>

#include <segue/controllers/built_in.hpp>
#include <segue/plugins/loader.hpp>

#include "folders.hpp"
#include "plugins/kit/trial.hpp"

namespace segue::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* probe_graph =
    R"({"states": [{"name": "a", "controllers": [{"type": "probe", "tag": "a", "wakes": [1]}]}]})";

bool is_loaded(const std::filesystem::path& path) {
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_NOLOAD);
  if (handle != nullptr) dlclose(handle);
  return handle != nullptr;
}

void expect_refusal(const std::filesystem::path& path, const std::string& code,
                    const std::string& cause) {
  Registry registry = kit_registry();
  const std::size_t controllers = registry.controllers.size();
  const Result<void> loaded = load_plugin(path, registry);
  ASSERT_FALSE(loaded);
  EXPECT_THAT(to_string(loaded.error()),
              AllOf(StartsWith(path.string()), HasSubstr("[" + code + "]"), HasSubstr(cause)));
  EXPECT_EQ(registry.controllers.size(), controllers);
  EXPECT_EQ(registry.libraries.size(), 1);
  EXPECT_TRUE(registry.importers.empty());
  EXPECT_TRUE(load_json(probe_graph, registry));
}

TEST(PluginLoader, RefusesWhatIsNoLibrary) {
  expect_refusal(library("absent"), "plugin-unloadable", "No such file");
  expect_refusal(source_folder() / "LICENSE", "plugin-unloadable", "invalid ELF header");
  expect_refusal("", "plugin-unloadable", "cannot load");
}

TEST(PluginLoader, RefusesALibraryThatIsCutShort) {
  const std::filesystem::path cut = library("cut");
  std::filesystem::copy_file(library("probe"), cut,
                             std::filesystem::copy_options::overwrite_existing);
  for (std::uintmax_t size = file_size(cut) / 2; size >= 64; size /= 2) {
    resize_file(cut, size);
    expect_refusal(cut, "plugin-unloadable", "cut short");
  }
}

TEST(PluginLoader, DoesNotSearchTheSystemsFolders) {
  expect_refusal("libm.so.6", "plugin-unloadable", "No such file");
}

TEST(PluginLoader, NamesAMissingSymbol) {
  expect_refusal(library("unrelated"), "plugin-entry", "segue_plugin");
  expect_refusal(library("unresolved"), "plugin-unloadable", "defined_nowhere");
}

TEST(PluginLoader, RefusesAnotherVersion) {
  expect_refusal(library("future"), "plugin-version", "version 9999");
}

TEST(PluginLoader, RefusesALibraryWithDebugContainers) {
  expect_refusal(library("checked"), "plugin-version", "differently");
}

TEST(PluginLoader, RefusesARepeatedTypeName) {
  expect_refusal(library("probe"), "repeated-type", "\"probe\"");
}

TEST(PluginLoader, TakesNothingFromAPluginThatThrows) {
  expect_refusal(library("throwing"), "plugin-failed", "no licence");
}

TEST(PluginLoader, KeepsALibraryJustAsLongAsACharacterUsesIt) {
  std::optional<Character> character{load_json(probe_graph).value().graph};
  EXPECT_TRUE(is_loaded(library("probe")));
  ASSERT_TRUE(character->update(2));
  EXPECT_EQ(character->events().back().name, "wake");
  character.reset();
  EXPECT_FALSE(is_loaded(library("probe")));
}

TEST(PluginLoader, ReloadOutlivesTheLibraryOfTheGraphBefore) {
  Character character{load_json(probe_graph).value().graph};
  const auto plain = R"({"states": [{"name": "a", "controllers": []}]})";
  ASSERT_TRUE(character.reload(load_json(plain, built_in_controllers()).value().graph));
  std::string heard;
  for (int i = 0; i < 4; ++i) {
    ASSERT_TRUE(character.update(1));
    for (const Event& event : character.events()) heard += event.name;
  }
  EXPECT_THAT(heard, StartsWith("enter"));
}

TEST(PluginLoader, GraphAloneLoadsNoLibrary) {
  const Result<LoadedGraph> loaded = load_json(probe_graph, built_in_controllers());
  ASSERT_FALSE(loaded);
  EXPECT_EQ(loaded.error().front().code, "unknown-controller");
}

}  // namespace
}  // namespace segue::test
