#pragma once

#include <memory>
#include <string_view>

#include <glm/mat4x4.hpp>

#include <segue/graph/raw_asset.hpp>

struct aiScene;

namespace Assimp {
class Importer;
}

namespace segue::assimp {

/// What Assimp makes of some bytes. It opens no file.
class Scene {
 public:
  Scene(std::string_view bytes, const char* extension);
  ~Scene();

  /// The nodes, depth first, and their meshes' skins.
  [[nodiscard]] RawAsset rig() const;

  [[nodiscard]] const aiScene& get() const { return *scene_; }

 private:
  std::unique_ptr<Assimp::Importer> importer_;
  const aiScene* scene_;
};

/// Leaves out any shear.
[[nodiscard]] Transform decompose(const glm::dmat4& matrix);

}  // namespace segue::assimp
