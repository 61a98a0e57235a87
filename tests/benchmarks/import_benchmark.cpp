#include <cmath>
#include <string>

#include <benchmark/benchmark.h>

#include <segue/plugins/aseprite.hpp>
#include <segue/plugins/assimp.hpp>
#include <segue/plugins/fbx.hpp>
#include <segue/plugins/lottie.hpp>
#include <segue/plugins/md2.hpp>
#include <segue/plugins/mmd.hpp>
#include <segue/plugins/spine.hpp>

#include "folders.hpp"
#include "samples/mmd_files.hpp"

namespace segue::test {
namespace {

/// Times recognising and importing bytes that are already in memory, a motion's `model` included.
void time_import(benchmark::State& state, const Importer& importer,
                 const std::filesystem::path& path, const Result<std::string>& bytes,
                 const Result<std::string>& model) {
  if (!bytes || !model) return state.SkipWithError("the file is absent");
  const ReadFile read = [&](const std::filesystem::path&, std::size_t) { return model; };
  const RawAsset rig;
  for ([[maybe_unused]] auto iteration : state) {
    const bool known = importer.recognises == nullptr || importer.recognises(*bytes);
    const Result<RawAsset> asset = importer.read({path, *bytes, read, &rig});
    if (!known || !asset) return state.SkipWithError("the import failed");
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes->size()));
}

/// `name` and `model` are absolute, or among the third-party assets.
void import(benchmark::State& state, Importer (*importer)(), const char* name,
            const char* model = nullptr) {
  const auto bytes = [](const char* file) {
    return read_file(assets_folder() / file, max_asset_bytes);
  };
  time_import(state, importer(), name, bytes(name),
              model == nullptr ? std::string{} : bytes(model));
}

/// Four minutes of one leg, with the hips and the foot's goal keyed on every frame.
void import_long_dance(benchmark::State& state) {
  std::vector<MmdBone> leg = mmd_leg();
  leg.back().iterations = 40;
  std::vector<VmdBoneKey> keys;
  for (std::uint32_t frame = 0; frame <= 4 * 60 * 30; ++frame) {
    const auto wave = [&](float rate) { return std::sin(rate * static_cast<float>(frame)); };
    keys.push_back({"hips", frame, {wave(0.1F), wave(0.23F) - 1, 0}});
    keys.push_back({"goal", frame, {wave(0.15F), std::max(3 * wave(0.19F), 0.0F), wave(0.11F)}});
  }
  time_import(state, mmd_importer(), "dance.vmd", vmd_file(keys), pmx_file(leg));
}

// Assimp's work is done in a child process, whose processor time would not be counted.
#define TIME_IMPORT(name, ...) \
  BENCHMARK_CAPTURE(import, name, __VA_ARGS__)->Unit(benchmark::kMillisecond)->UseRealTime()

TIME_IMPORT(fbx_binary, fbx_importer, "fbx/pab_walk.fbx");
TIME_IMPORT(fbx_text, fbx_importer, "fbx/maya_game_sausage_7500_ascii_combined.fbx");
TIME_IMPORT(bvh, assimp_importer, "bvh/cmu_05_06_dance.bvh");
TIME_IMPORT(collada, assimp_importer,
            "/usr/share/assimp/models/Collada/library_animation_clips.dae");
TIME_IMPORT(pmx, mmd_importer, "mmd/Gene.pmx");
TIME_IMPORT(pmd, mmd_importer, "mmd/Gene.pmd");
TIME_IMPORT(vmd, mmd_importer, "mmd/gene_22_apology.vmd", "mmd/Gene.pmx");
BENCHMARK(import_long_dance)->Unit(benchmark::kMillisecond);
TIME_IMPORT(md2, md2_importer, "/usr/share/assimp/models/MD2/faerie.md2");
TIME_IMPORT(aseprite, aseprite_importer, "aseprite/countAndColours.json");
TIME_IMPORT(lottie, lottie_importer, "lottie/dotlottie_markers.json");
TIME_IMPORT(spine, spine_importer, "spine/spineboy-pro-4.2.json");

}  // namespace
}  // namespace segue::test
