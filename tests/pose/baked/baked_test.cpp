#include <fmt/format.h>
#include <gmock/gmock.h>

#include <segue/controllers/built_in.hpp>

#include "folders.hpp"
#include "same_play.hpp"

namespace segue::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error{to_string(result.error())};
  return std::move(*result);
}

template <class T>
std::string problems_of(const Result<T>& result) {
  return result ? "" : to_string(result.error());
}

std::span<const std::byte> bytes_of(const std::string& text) {
  return std::as_bytes(std::span{text});
}

/// Reads `files` from memory, and any other from the disk.
ReadFile reading(std::map<fs::path, std::string> files) {
  return [files = std::move(files)](const fs::path& path, std::size_t limit) {
    const auto file = files.find(path.lexically_normal());
    return file == files.end() ? read_file(path, limit) : file->second;
  };
}

std::string baked_bytes(const fs::path& graph, const LoadOptions& options = {}) {
  return or_throw(bake(graph, standard_registry(), options)).bytes;
}

void expect_same_when_baked(const fs::path& graph, const LoadOptions& options = {}) {
  SCOPED_TRACE(graph);
  Registry controllers = standard_registry();
  controllers.importers.clear();
  expect_same_play(or_throw(load(graph, standard_registry(), options)),
                   or_throw(load(bytes_of(baked_bytes(graph, options)), controllers)));
}

fs::path probe_graph() { return source_folder() / "tests/pose/baked/probe/probe.graph.json"; }
fs::path probe_asset() { return source_folder() / "tests/scenarios/probe.gltf"; }
fs::path lift_asset() { return source_folder() / "tests/scenarios/messages/raise.gltf"; }

TEST(Baked, PlaysExactlyAsEveryGraphOfTheProject) {
  int graphs = 0;
  for (const char* folder : {"examples/hero", "examples/popup", "examples/visitor",
                             "tests/scenarios", "tests/pose/baked"}) {
    for (const fs::path& file : fs::recursive_directory_iterator{source_folder() / folder}) {
      // Some are only parts of another, and some need third-party files.
      if (!file.string().ends_with(".graph.json") || !load(file)) continue;
      expect_same_when_baked(file);
      ++graphs;
    }
  }
  EXPECT_GE(graphs, 35);
}

/// Absolute, or among the third-party assets.
using AssetFiles = std::vector<const char*>;
class BakedAsset : public testing::TestWithParam<AssetFiles> {};

TEST_P(BakedAsset, PlaysExactlyAsItsSource) {
  std::vector<fs::path> files;
  for (const char* name : GetParam()) files.push_back(assets_folder() / name);
  const Result<RawAsset> asset = load_assets(files, standard_registry());
  if (!asset && (!fs::exists(files.front()) || asset.error().front().code == "unknown-format")) {
    GTEST_SKIP() << "the file or its importer is absent";
  }
  std::string assets;
  for (const fs::path& file : files) assets += fmt::format(R"("{}",)", path_text(file));
  std::string states;
  ASSERT_EQ(problems_of(asset), "");
  for (int i = 0; const RawClip& clip : asset->clips) {
    states += fmt::format(
        R"({{"name": "s{}", "clip": "{}", "loop": true, "rootMotion": {}, "rootYaw": {}}},)", i,
        clip.name, i % 4 < 2, i % 4 == 0);
    if (++i == 12) break;
  }
  const std::string graph = fmt::format(R"({{"assets": [{}], "states": [{}]}})", assets, states);
  expect_same_when_baked("a.graph.json", {reading({{"a.graph.json", graph}})});
}

INSTANTIATE_TEST_SUITE_P(
    Formats, BakedAsset,
    testing::Values(
        AssetFiles{"gltf/Knight.glb"}, AssetFiles{"gltf/RobotExpressive.glb"},
        AssetFiles{"gltf/InterpolationTest.gltf"}, AssetFiles{"gltf/MorphStressTest.gltf"},
        AssetFiles{"gltf/Med_MovementBasic.glb", "gltf/Med_Simulation.glb"},
        AssetFiles{"fbx/pab_walk.fbx", "fbx/pab_run.fbx"}, AssetFiles{"bvh/cmu_02_01_walk.bvh"},
        AssetFiles{"mmd/Gene.pmx", "mmd/gene_02_laugh.vmd"},
        AssetFiles{"aseprite/countAndColours.json"}, AssetFiles{"lottie/dotlottie_markers.json"},
        AssetFiles{"spine/spineboy-pro-4.2.json"},
        AssetFiles{"/usr/share/assimp/models/Collada/library_animation_clips.dae"},
        AssetFiles{"/usr/share/assimp/models/MD2/faerie.md2"}),
    [](const testing::TestParamInfo<AssetFiles>& each) {
      const fs::path folder = fs::path{each.param.front()}.parent_path().filename();
      return fmt::format("{}_{}", folder.string(), each.index);
    });

TEST(Baked, HasTheSameBytesFromAnyFolderAndNoTraceOfIt) {
  const LoadOptions options{.more_assets = {lift_asset()}};
  const std::string bytes = baked_bytes(probe_graph(), options);
  EXPECT_TRUE(bytes == baked_bytes(fs::relative(probe_graph()),
                                   {.more_assets = {fs::relative(lift_asset())}}));
  EXPECT_EQ(bytes.find("tests/"), std::string::npos);
}

TEST(Baked, HoldsNoCommentsButKeepsPlacesAndWhatOnlyLooksLikeOne) {
  const LoadOptions options{reading({{"g.json", R"(// A secret "
    {"clips": {"a\"//b/*": {"duration": 1}}, /* another secret,
     é */ "states": [{"name": "s", "clip": "a\"//b/*"}]} // the last secret)"}})};
  const std::string bytes = baked_bytes("g.json", options);
  EXPECT_EQ(bytes.find("secret"), std::string::npos);
  const Graph graph = or_throw(load(bytes_of(bytes))).graph;
  EXPECT_EQ(graph.clips()[0].name, "a\"//b/*");
  EXPECT_EQ(graph.states()[0].source.at.line, 3);
  EXPECT_EQ(graph.states()[0].source.at.column, 22);
}

TEST(Baked, KeepsAFileThatTwoPathsLeadToAsOne) {
  const std::string asset = or_throw(read_file(probe_asset(), max_asset_bytes));
  const LoadOptions options{reading(
      {{"all/hero/hero.json", R"({"assets": ["a.gltf"], "graphs": [{"file": "..\\both\\arms.json"}],
                                  "states": [{"name": "s", "clip": "Base"}]})"},
       {"all/both/arms.json",
        R"({"assets": ["../hero/a.gltf"], "states": [{"name": "s", "clip": "Slide"}]})"},
       {"all/hero/a.gltf", asset}})};
  expect_same_when_baked("./all/hero/hero.json", options);
  EXPECT_THAT(or_throw(bake("all/hero/hero.json", standard_registry(), options)).sources,
              ElementsAre("all/hero/hero.json", "all/both/arms.json", "all/hero/a.gltf"));
}

TEST(Baked, LoadsByItsExtensionAndReadsNothingElse) {
  const std::string bytes = baked_bytes(probe_graph());
  std::vector<fs::path> asked;
  const auto read = [&](const fs::path& path, std::size_t) -> Result<std::string> {
    asked.push_back(path);
    return bytes;
  };
  const Actor actor = or_throw(load("pack/Other.SEGUE", standard_registry(), {read}));
  EXPECT_THAT(asked, ElementsAre("pack/Other.SEGUE"));
  EXPECT_THAT(actor.graph.files(),
              ElementsAre("pack/Other.SEGUE", "pack/Other.SEGUE/parts/over.graph.json"));
  EXPECT_THAT(actor.asset_files, ElementsAre());
  EXPECT_EQ(actor.graph.machine(GraphId::root).name, "probe");
}

TEST(Baked, TakesOverARunningCharacterInAHotReload) {
  Character character{or_throw(load(probe_graph())).graph};
  character.teleport("walk");
  character.update(0.4);
  const std::uint64_t hash = character.hash();
  ASSERT_TRUE(character.reload(or_throw(load(bytes_of(baked_bytes(probe_graph())))).graph));
  EXPECT_EQ(character.hash(), hash);
}

TEST(Baked, HasTheFurtherAssetsAndRootMotionClipsThatWereBakedIn) {
  const LoadOptions options{.more_assets = {lift_asset()}, .root_motion_clips = {"Turn", "Lift"}};
  expect_same_when_baked(probe_graph(), options);

  const std::string bytes = baked_bytes(probe_graph(), options);
  const Actor actor = or_throw(load(
      bytes_of(bytes), standard_registry(),
      {.more_assets = {"anywhere/raise.gltf", "sheet.json"}, .root_motion_clips = {"Travel"}}));
  EXPECT_THAT(actor.more_clips, ElementsAre(ElementsAre(*actor.graph.find_clip("Lift")),
                                            ElementsAre(*actor.graph.find_clip("blink"))));
  EXPECT_TRUE(Character{actor.graph}.add_motion(
      {.clip = *actor.graph.find_clip("Travel"), .root_motion = true}))
      << "a state has the same pin";
}

TEST(Baked, SaysHowToBakeWhatItLacks) {
  const ReadFile read = reading({{"p.segue", baked_bytes(probe_graph())}});
  EXPECT_EQ(problems_of(load("p.segue", standard_registry(), {read, {lift_asset()}})),
            "p.segue: error[not-baked]: \"raise.gltf\" was not baked in; name it with --asset\n");
  EXPECT_THAT(problems_of(load("p.segue", standard_registry(), {read, {}, {"Turn"}})),
              StartsWith("p.segue: error[not-baked]: \"Turn\" was not baked for root motion"));
}

TEST(Baked, DoesNotGuessBetweenTwoAssetsWithOneName) {
  const std::string asset = or_throw(read_file(lift_asset(), max_asset_bytes));
  const std::string bytes =
      baked_bytes(probe_graph(),
                  {reading({{"a/x.gltf", asset}, {"b/x.gltf", asset}}), {"a/x.gltf", "b/x.gltf"}});
  EXPECT_TRUE(or_throw(load(bytes_of(bytes))).graph.find_clip("Lift#2"));
  EXPECT_THAT(
      problems_of(load(bytes_of(bytes), standard_registry(), {.more_assets = {"b/x.gltf"}})),
      HasSubstr("2 baked assets are called \"x.gltf\""));
}

struct Still {
  static void describe(Fields<Still>& /*fields*/) {}
};

TEST(Baked, NeedsThePluginsOfItsGraphs) {
  Registry registry = built_in_controllers();
  registry.add<Still>("still");
  const ReadFile source =
      reading({{"g.json", R"({"states": [{"name": "a", "controllers": [{"type": "still"}]}]})"}});
  const ReadFile read = reading({{"g.segue", or_throw(bake("g.json", registry, {source})).bytes}});
  EXPECT_EQ(problems_of(load("g.segue", registry, {read})), "");
  EXPECT_THAT(problems_of(load("g.segue", built_in_controllers(), {read})),
              StartsWith("g.segue:1:52: error[unknown-controller]"));
}

TEST(Baked, IsNoPartOfAnotherGraph) {
  const ReadFile read = reading(
      {{"p.segue", baked_bytes(probe_graph())},
       {"beside.json",
        R"({"graphs": [{"file": "p.segue"}], "states": [{"name": "a", "controllers": []}]})"},
       {"asset.json", R"({"assets": ["p.segue"], "states": [{"name": "a", "clip": "Base"}]})"}});
  for (const char* graph : {"p.segue", "beside.json", "asset.json"}) {
    EXPECT_THAT(problems_of(bake(graph, standard_registry(), {read})),
                HasSubstr("error[baked-file]"));
  }
}

/// A file called `*.many` has 20,000 joints and as many clips.
Registry with_large_assets() {
  Registry registry = built_in_controllers();
  registry.add(Importer{"many", {".many"}, [](const ImportRequest&) -> Result<RawAsset> {
                          RawAsset asset{.skins = {{}}};
                          for (int i = 0; i < 20'000; ++i) {
                            asset.joints.push_back({fmt::format("j{}", i)});
                            asset.skins[0].joints.push_back(i);
                            asset.skins[0].inverse_binds.emplace_back(1);
                            asset.clips.push_back({fmt::format("c{}", i)});
                          }
                          return asset;
                        }});
  return registry;
}

TEST(Baked, HoldsNoGraphsThatMultiplyTheSizeOfTheirAsset) {
  const auto problems = [](const std::string& fields) {
    const std::string states = R"("states": [{"name": "s", "controllers": []}]})";
    const ReadFile read =
        reading({{"g.json", '{' + fields + states}, {"h.json", '{' + states}, {"a.many", ""}});
    return problems_of(bake("g.json", with_large_assets(), {read}));
  };
  std::string assets;
  std::string layers;
  for (int i = 0; i < 1000; ++i) {
    assets += R"("a.many",)";
    layers += fmt::format(R"({{"name": "g{}", "file": "h.json", "mask": ["j0"]}},)", i);
  }
  EXPECT_THAT(problems(R"("assets": [)" + assets + "],"), HasSubstr("[limit]: the clips' names"));
  EXPECT_THAT(problems(R"("assets": ["a.many"], "graphs": [)" + layers + "],"),
              HasSubstr("[limit]: the layers' masks"));
}

TEST(Baked, ReportsWhatAReadFileThrows) {
  const auto read = [](const fs::path&, std::size_t) -> Result<std::string> {
    throw std::runtime_error{"no archive"};
  };
  EXPECT_EQ(problems_of(load("p.segue", standard_registry(), {read})),
            "p.segue: error[load-failed]: no archive\n");
}

}  // namespace
}  // namespace segue::test
