#include "pose/gltf_files.hpp"

#include <stdexcept>

#include <segue/plugins/gltf.hpp>

#include "folders.hpp"

namespace segue::test {

std::filesystem::path gltf_path(std::string_view name) {
  const std::filesystem::path models = "/usr/share/assimp/models/glTF2";
  if (name == "simple_skin.gltf") return models / "simple_skin" / name;
  if (name == "AnimatedMorphCube.gltf") {
    return models / "glTF-Sample-Models/AnimatedMorphCube-glTF" / name;
  }
  return assets_folder() / "gltf" / name;
}

RawAsset import_gltf(const std::filesystem::path& path) {
  const ReadFile read = read_file;
  auto asset = read(path, max_asset_bytes).and_then([&](const std::string& bytes) {
    return gltf_importer().read({path, bytes, read});
  });
  if (!asset) throw std::runtime_error{to_string(asset.error())};
  return std::move(*asset);
}

}  // namespace segue::test
