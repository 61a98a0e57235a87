#include "scene.hpp"

#include <span>
#include <unordered_map>
#include <unordered_set>

#include <assimp/config.h>
#include <assimp/scene.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "importing/refusal.hpp"

namespace segue::assimp {
namespace {

/// Keeps Assimp off the disk: nothing that a file refers to bears on its animation.
class NoFiles : public Assimp::IOSystem {
 public:
  bool Exists(const char* /*file*/) const override { return false; }
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* /*file*/, const char* /*mode*/) override { return nullptr; }
  void Close(Assimp::IOStream* /*stream*/) override {}
};

glm::mat4 to_glm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(matrix[0])); }

/// Assimp splits a mesh by material, and lists for each part only the bones that move it.
RawSkin read_skin(const aiScene& scene, const aiNode& node,
                  const std::unordered_map<std::string, int>& joints) {
  RawSkin skin{node.mName.C_Str()};
  std::unordered_set<int> listed;
  for (const unsigned index : std::span{node.mMeshes, node.mNumMeshes}) {
    const aiMesh& mesh = *scene.mMeshes[index];
    for (const aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
      const auto joint = joints.find(bone->mName.C_Str());
      if (joint == joints.end()) {
        importing::refuse("a skin uses the missing joint \"{}\"", bone->mName.C_Str());
      }
      if (!listed.insert(joint->second).second) continue;
      skin.joints.push_back(joint->second);
      skin.inverse_binds.push_back(to_glm(bone->mOffsetMatrix));
    }
  }
  return skin;
}

}  // namespace

Scene::Scene(std::string_view bytes, const char* extension)
    : importer_{std::make_unique<Assimp::Importer>()} {
  if (bytes.empty()) importing::refuse("the file is empty");
  importer_->SetIOHandler(new NoFiles);
  importer_->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  scene_ = importer_->ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension);
  if (scene_ != nullptr && scene_->mRootNode != nullptr) return;
  std::string message = importer_->GetErrorString();
  const std::string stand_in = fmt::format("$$$___magic___$$$.{}", extension);
  if (const std::size_t at = message.find(stand_in); at != std::string::npos) {
    message.replace(at, stand_in.size() + (message[at + stand_in.size()] == ':' ? 1 : 0), "line ");
  }
  importing::refuse("{}", message);
}

Scene::~Scene() = default;

RawAsset Scene::rig() const {
  RawAsset asset;
  std::vector<const aiNode*> nodes;
  std::unordered_map<std::string, int> joints;
  std::vector<std::pair<const aiNode*, int>> pending{{scene_->mRootNode, -1}};
  while (!pending.empty()) {
    const auto [node, parent] = pending.back();
    pending.pop_back();
    const auto joint = static_cast<int>(nodes.size());
    nodes.push_back(node);
    joints.emplace(node->mName.C_Str(), joint);
    asset.joints.push_back({node->mName.C_Str(), parent, decompose(to_glm(node->mTransformation))});
    for (unsigned child = node->mNumChildren; child > 0; --child) {
      pending.emplace_back(node->mChildren[child - 1], joint);
    }
  }
  for (const aiNode* node : nodes) {
    RawSkin skin = read_skin(*scene_, *node, joints);
    if (!skin.joints.empty()) asset.skins.push_back(std::move(skin));
  }
  return asset;
}

Transform decompose(const glm::dmat4& matrix) {
  glm::dmat3 axes{matrix};
  const double mirror = glm::determinant(axes) < 0 ? -1 : 1;
  glm::dvec3 scale;
  for (int axis = 0; axis < 3; ++axis) {
    scale[axis] = mirror * glm::length(axes[axis]);
    axes[axis] = scale[axis] == 0 ? glm::dmat3{1}[axis] : axes[axis] / scale[axis];
  }
  return {matrix[3], glm::quat{glm::normalize(glm::quat_cast(axes))}, scale};
}

}  // namespace segue::assimp
