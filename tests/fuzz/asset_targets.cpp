// Each target imports a file, makes a rig and a graph of it, and plays and poses its clips.

#include <algorithm>

#include <segue/plugins/aseprite.hpp>
#include <segue/plugins/lottie.hpp>
#include <segue/plugins/md2.hpp>
#include <segue/plugins/spine.hpp>

#include "assimp/collada_document.hpp"
#include "assimp/formats.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/seeds.hpp"
#include "importing/refusal.hpp"

namespace segue::fuzz {
namespace {

constexpr std::string_view graph_text = R"({{"assets": [{}], "states": [
  {{"name": "a", "clip": "dance", "loop": true, "rootMotion": {}, "rootYaw": true}}]}})";

/// Collada with its nodes at rest in place of Assimp's scene, so that all of it runs in this
/// process, where the fuzzer can see it.
RawAsset read_collada_alone(const ImportRequest& request) {
  const assimp::ColladaDocument document{request.bytes, request.path.string()};
  static_cast<void>(document.still_scene());
  RawAsset rig;
  for (const pugi::xpath_node& found : document.root().select_nodes("//node")) {
    rig.joints.push_back(
        {found.node().attribute("id").value(), static_cast<int>(rig.joints.size()) - 1});
  }
  return assimp::animate_collada(document, std::move(rig), request);
}

const Registry& registry() {
  static const Registry made = [] {
    Registry all = standard_registry();
    std::ranges::find(all.importers, "Assimp", &Importer::name)->read =
        importing::entry_point<read_collada_alone>;
    return all;
  }();
  return made;
}

void read_frames(const Character& character) {
  const Graph& graph = character.graph();
  const Mix mix = character.mix();
  std::vector<SpinePlay> plays;
  spine_plays(graph, mix, plays);
  static_cast<void>(
      std::tuple{vertex_frame(graph, mix), sprite_frame(graph, mix), lottie_frame(graph, mix)});
}

void play_clips(const Actor& actor) {
  Character character{actor.graph};
  const std::span<const Clip> clips = actor.graph.clips();
  for (std::size_t i = 0; i < std::min<std::size_t>(clips.size(), 3); ++i) {
    for (const double share : {0.0, 0.3, 0.7}) {
      require(accepted(character.update(std::min(share * to_seconds(clips[i].length), 2.0))),
              "a step is taken");
      check_outputs(character, actor.rig);
      read_frames(character);
    }
    require(accepted(character.play(id_at<ClipId>(i), GraphId::root)), "a clip plays");
  }
}

/// `assets` is the graph's list of them.
bool play_assets(std::string_view input, std::string_view assets, const ReadFile& read_asset) {
  // Pinning the root of a long clip takes as long as a thousand imports.
  const bool pins = hash_text(input) % 8 == 0;
  const auto read = [&](const std::filesystem::path& path, std::size_t limit) {
    return path == "graph" ? fmt::format(graph_text, assets, pins) : read_asset(path, limit);
  };
  const Result<Actor> actor = load("graph", registry(), {read});
  if (!accepted(actor)) return false;
  play_clips(*actor);
  return true;
}

bool play_asset(std::string_view name, std::string_view input) {
  return play_assets(input, fmt::format("\"{}\"", name), read_bundle(input, name));
}

bool play_fbx(std::string_view input) { return play_asset("dance.fbx", input); }
bool play_json(std::string_view input) { return play_asset("dance.json", input); }

/// With a motion that stays the same.
bool play_mmd_model(std::string_view input) {
  static const std::string motion = vmd_seeds().front();
  const auto read = [&](const std::filesystem::path& path, std::size_t /*limit*/) {
    return std::string{path == "dance.vmd" ? motion : input};
  };
  return play_assets(input, R"("model.pmx", "dance.vmd")", read);
}

/// On a model that stays the same, and alone.
bool play_mmd_motion(std::string_view input) {
  static const std::string model = pmx_seeds().front();
  const auto read = [&](const std::filesystem::path& path, std::size_t /*limit*/) {
    return std::string{path == "dance.vmd" ? input : model};
  };
  return play_assets(input, R"("dance.vmd")", read) &&
         play_assets(input, R"("model.pmx", "dance.vmd")", read);
}

bool play_md2(std::string_view input) {
  if (const Result<VertexModel> model = read_md2(input, "dance.md2"); accepted(model)) {
    std::vector<glm::vec3> positions(model->vertex_count);
    blend_vertices(*model, {2.5, 1000}, positions);
  }
  return play_asset("dance.md2", input);
}

}  // namespace

std::vector<Target> asset_targets() {
  using enum Form;
  return {
      {"gltf", text, [](auto input) { return play_asset("dance.gltf", input); }, gltf_seeds},
      {"fbx-binary", bytes, play_fbx, binary_fbx_seeds},
      {"fbx-text", text, play_fbx, text_fbx_seeds},
      {"collada", text, [](auto input) { return play_asset("dance.dae", input); },
       [] { return written_seeds("collada"); }},
      {"pmd", bytes, play_mmd_model, pmd_seeds},
      {"pmx", bytes, play_mmd_model, pmx_seeds},
      {"vmd", bytes, play_mmd_motion, vmd_seeds},
      {"md2", bytes, play_md2, md2_seeds},
      {"aseprite", text, play_json, [] { return written_seeds("aseprite"); }},
      {"lottie", text, play_json, [] { return written_seeds("lottie"); }},
      {"spine", text, play_json, [] { return written_seeds("spine"); }},
  };
}

}  // namespace segue::fuzz
