#include <algorithm>
#include <bit>

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <segue/graph/file.hpp>

#include "folders.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/seeds.hpp"
#include "samples/bytes.hpp"
#include "samples/fbx_file.hpp"
#include "samples/md2_file.hpp"
#include "samples/mmd_files.hpp"

namespace segue::fuzz {
namespace {

using namespace test;

/// The buffer of the glTF seeds: two times, 22 values, 16 bytes of indices and a meshopt stream.
std::string gltf_buffer() {
  Bytes buffer;
  buffer.put(0.0F, 1.0F);
  for (int i = 0; i < 22; ++i) buffer.put(static_cast<float>(i % 5) / 4);
  buffer.put(0, 1, 2, 3);
  std::vector<unsigned char> stream(meshopt_encodeVertexBufferBound(2, 8));
  meshopt_encodeVertexVersion(0);
  stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), &buffer.data[12], 2, 8));
  return buffer.data.append(stream.begin(), stream.end());
}

std::string glb_file(std::string json, const std::string& buffer) {
  constexpr std::string_view uri = R"("uri": "key%20data.bin", )";
  json.erase(json.find(uri), uri.size());
  const auto size = [](std::size_t bytes) { return static_cast<std::uint32_t>(bytes); };
  Bytes file{"glTF"};
  file.put(2, size(28 + json.size() + buffer.size()), size(json.size())).data += "JSON" + json;
  return file.put(size(buffer.size())).field("BIN", 4).data + buffer;
}

FbxFile fbx_with_keys() {
  FbxFile file;
  file.settings = {{"UnitScaleFactor", {1}}, {"UpAxis", {2}}, {"FrontAxis", {1}}};
  const auto hips = file.model("hips", 0, {{"Lcl Translation", {0, 0, 100}}});
  const auto take = file.take("dance", 0, 2);
  const auto weights = std::bit_cast<float>(8000 | 2000 << 16);
  const auto curve = file.animate(take, hips, "Lcl Translation", "X",
                                  {{0, 1, FbxKey::stepped},
                                   {0.2, 2, FbxKey::cubic | 0x3000000, {4, -2, weights}},
                                   {0.4, 0, FbxKey::automatic},
                                   {0.6, 1, 0x208, {0.5, 0.5, 0.5}},
                                   {1, 3}});
  for (const char* side : {"Pre-Extrapolation", "Post-Extrapolation"}) {
    file.object(curve).children.push_back({side, {}, {{"Type", {"M"}}, {"Repetition", {2}}}});
  }
  file.animate(file.take("idle", 0, 0), hips, "Visibility", "Visibility", {{0, 1}, {1, 0}});
  return file;
}

FbxFile fbx_with_layers() {
  FbxFile file;
  const auto arm = file.model(
      "arm", 0, {{"RotationPivot", {1, 0, 0}}, {"PreRotation", {9, 0, 0}}, {"RotationOrder", {5}}});
  file.model("tip", file.model("hand", arm, {{"Lcl Rotation", {0, 0, 45}}, {"InheritType", {2}}}));
  file.animate(file.take("dance", 0, 1), arm, "Lcl Rotation", "X", {{0, 0}, {1, 5}});
  file.animate(file.layer({{"Weight", {50}}}), arm, "Lcl Scaling", "Y", {{0, 1}, {1, 1.1}});
  const auto mixed = file.layer({{"BlendMode", {2}}, {"Mute", {0}}});
  file.animate(mixed, arm, "Lcl Rotation", "Z", {{0, 2}});
  file.animate(mixed, mixed, "Weight", "Weight", {{0, 0}, {1, 100}});
  return file;
}

FbxFile fbx_with_skin() {
  FbxFile file;
  const auto mesh = file.add("Geometry", "", file.model("face"));
  const auto cluster = file.add("Deformer", "", file.add("Deformer", "", mesh), {}, "Cluster");
  file.object(cluster).children.push_back(
      {"Transform", {std::vector<double>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -150, 0, 1}}});
  file.model("jaw", cluster);
  file.add("Constraint", "aim", 0);
  const auto smile = file.add("Deformer", "shapes.smile", file.add("Deformer", "shapes", mesh),
                              {{"DeformPercent", {25}}}, "BlendShapeChannel");
  file.animate(file.take("dance", 0, 1), smile, "DeformPercent", "DeformPercent", {{0, 0}, {1, 9}});
  file.version = 7400;
  return file;
}

Seeds fbx_seeds(std::string (FbxFile::*write)() const) {
  return {(fbx_with_keys().*write)(), (fbx_with_layers().*write)(), (fbx_with_skin().*write)()};
}

Seeds mmd_models(decltype(pmx_file) write) {
  std::vector<MmdBone> bones = mmd_leg();
  bones.back().iterations = 4;
  bones.push_back({.name = "twist", .parent = 0, .layer = 1, .inherits_from = 1, .share = 0.5F});
  bones.push_back({.name = "hair", .parent = 0, .simulated = true});
  const std::vector<MmdMorph> morphs{
      {"smile"}, {"all", {{0, 0.5F}, {2, 1.0F}}}, {"lift", {}, {{0, {0, 0.01F, 0}}}}};
  return {write(bones, morphs), write({{"hips"}}, {})};
}

}  // namespace

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            std::string_view ending) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
    if (entry.is_regular_file() && entry.path().string().ends_with(ending)) files.push_back(entry);
  }
  std::ranges::sort(files);
  return files;
}

std::string bytes_of(const std::filesystem::path& file) {
  return read_file(file, max_asset_bytes).value();
}

Seeds written_seeds(std::string_view folder) {
  Seeds seeds;
  for (const auto& file : files_in(source_folder() / "tests/fuzz/seeds" / folder)) {
    seeds.push_back(bytes_of(file));
  }
  return seeds;
}

Seeds gltf_seeds() {
  Seeds seeds;
  for (const std::string& json : written_seeds("gltf")) {
    seeds.push_back(json + bundled("key data.bin", gltf_buffer()));
    seeds.push_back(glb_file(json, gltf_buffer()));
  }
  return seeds;
}

Seeds binary_fbx_seeds() { return fbx_seeds(&FbxFile::binary); }
Seeds text_fbx_seeds() { return fbx_seeds(&FbxFile::text); }
Seeds pmd_seeds() { return mmd_models(pmd_file); }
Seeds pmx_seeds() { return mmd_models(pmx_file); }

Seeds vmd_seeds() {
  return {vmd_file({{"hips", 0}, {"hips", 1, {0, -0.01F, 0}}}, {{"all", 0, 0}, {"all", 1, 1}}),
          vmd_file({{"goal", 2, {0, 0.1F, 0}, {0, 0, 0, 1}, {100, 0, 20, 127}},
                    {"goal", 0},
                    {"thigh", 1, {}, {0.01F, 0, 0, 1}}},
                   {{"smile", 1, 0.5F}}, {{"goal", 1, 0}})};
}

Seeds md2_seeds() { return {md2_file({{"dance", 3}, {"stand", 1}}), md2_file({{"dance", 1}}, 0)}; }

}  // namespace segue::fuzz
