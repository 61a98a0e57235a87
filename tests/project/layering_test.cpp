#include <algorithm>
#include <array>

#include <gmock/gmock.h>

#include "project/tree.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each includes only from itself and those before it.
constexpr std::array<std::string_view, 12> layers{
    "planner/",    "graph/",        "controllers/",    "pose/",
    "plugins/",    "tools/files/",  "tools/scenario/", "tools/check/",
    "tools/draw/", "tools/editor/", "tools/command/",  "examples/"};

constexpr std::string_view signals_header = "graph/include/segue/graph/signals.hpp";

std::size_t layer_of(const std::string& path) {
  const auto holds = [&](std::string_view layer) { return path.starts_with(layer); };
  return std::ranges::find_if(layers, holds) - layers.begin();
}

/// The folder within which a private header may be included. Each plugin and example has its own.
std::string owner_of(const std::string& path) {
  if (path.starts_with("plugins/importing/")) return "plugins/";
  const std::size_t top = path.find('/') + 1;
  const std::size_t inner = path.find('/', top);
  const bool is_divided = layer_of(path) >= layer_of("plugins/") && inner != std::string::npos;
  return path.substr(0, is_divided ? inner + 1 : top);
}

/// The file of the tree that `name` means in `from`: the nearest whose path ends so, if any does.
std::string resolve(const Tree& tree, const std::string& from, const std::string& name) {
  std::string beside =
      (std::filesystem::path{from}.parent_path() / name).lexically_normal().generic_string();
  if (tree.contains(beside)) return beside;
  const auto shared = [&](const std::string& path) {
    return std::ranges::mismatch(path, from).in1 - path.begin();
  };
  const std::string ending = '/' + name;
  std::string nearest;
  for (const auto& [path, text] : tree) {
    if (path != name && !path.ends_with(ending)) continue;
    if (nearest.empty() || shared(path) > shared(nearest)) nearest = path;
  }
  return nearest;
}

std::string_view fault_of_library(const std::string& from, const std::string& name) {
  if (name.starts_with("boost/signals2")) {
    return from == signals_header ? "" : "Signals2 belongs in one header";
  }
  const bool is_standard = name.find_first_of("./") == std::string::npos;
  const bool is_allowed = is_standard || name.starts_with("glm/") || name == "tl/expected.hpp" ||
                          (name == "gtest/gtest.h" && from.ends_with("/gtest.hpp"));
  return is_allowed || public_name(from).empty() ? "" : "a public header exposes a library";
}

std::string_view fault_of_own(const std::string& from, const std::string& header) {
  const bool from_public = !public_name(from).empty();
  if (layer_of(header) > layer_of(from)) return "it points the wrong way";
  if (from_public && header == signals_header) return "Signals2 belongs in one header";
  if (!public_name(header).empty()) return "";
  if (from_public) return "a public header needs a private one";
  return from.starts_with(owner_of(header)) ? "" : "that is another folder's private header";
}

std::vector<std::string> faults_in(const Tree& tree, const std::string& file) {
  if (layer_of(file) == layers.size()) return {"it is in no layer"};
  static const std::regex include{R"(# *include *[<"]([^>"]+))"};
  std::vector<std::string> faults;
  for (const std::string& name : find_all(tree.at(file), include)) {
    const std::string header = resolve(tree, file, name);
    const std::string_view fault =
        header.empty() ? fault_of_library(file, name) : fault_of_own(file, header);
    if (!fault.empty()) faults.push_back(name + ": " + std::string{fault});
  }
  return faults;
}

Tree layered_sources() {
  Tree tree = product_sources();
  tree.merge(read_tree({"examples"}, {".cpp", ".hpp"}));
  return tree;
}

TEST(Layering, IncludesPointOneWay) {
  const Tree tree = layered_sources();
  ASSERT_TRUE(tree.contains(std::string{signals_header}));
  for (const auto& [file, text] : tree) EXPECT_THAT(faults_in(tree, file), IsEmpty()) << file;
}

TEST(Layering, FindsEachKindOfPlantedFault) {
  struct Planted {
    const char* file;
    const char* include;
    const char* fault;
  };
  constexpr const char* exposed = "pose/include/segue/pose/planted.hpp";
  Tree tree = layered_sources();
  for (const auto& [file, include, fault] : std::initializer_list<Planted>{
           {"planner/planted.cpp", "<segue/graph/ids.hpp>", "wrong way"},
           {"pose/planted.cpp", "<segue/segue.hpp>", "wrong way"},
           {"tools/scenario/planted.cpp", "<segue/check/check.hpp>", "wrong way"},
           {"controllers/planted.cpp", "\"definition.hpp\"", "another folder's private"},
           {"controllers/planted.cpp", "\"../graph/run/block.hpp\"", "another folder's private"},
           {"examples/plugin/planted.cpp", "\"importing/fit.hpp\"", "another folder's private"},
           {"plugins/mmd/planted.cpp", "\"fbx/record.hpp\"", "another folder's private"},
           {exposed, "\"rig_data.hpp\"", "needs a private one"},
           {exposed, "<boost/graph/adjacency_list.hpp>", "exposes a library"},
           {exposed, "<rapidjson/document.h>", "exposes a library"},
           {exposed, "<hwy/highway.h>", "exposes a library"},
           {exposed, "<flatbuffers/flatbuffers.h>", "exposes a library"},
           {exposed, "<tiny_gltf.h>", "exposes a library"},
           {exposed, "<segue/graph/signals.hpp>", "one header"},
           {"graph/planted.cpp", "<boost/signals2.hpp>", "one header"},
           {"tools/planted/planted.cpp", "<string>", "no layer"}}) {
    tree[file] = std::string{"#include "} + include;
    EXPECT_THAT(faults_in(tree, file), ElementsAre(HasSubstr(fault))) << include;
  }
}

}  // namespace
}  // namespace segue::test
