#include <segue/plugins/mmd.hpp>

#include <cmath>
#include <utility>

#include <glm/ext/matrix_transform.hpp>

#include "clip.hpp"
#include "importing/name_list.hpp"

namespace segue {
namespace {

using namespace importing;
using namespace mmd;

bool is_model(std::string_view bytes) {
  return bytes.starts_with("Pmd") || bytes.starts_with("PMX");
}

bool is_motion(std::string_view bytes) { return bytes.starts_with("Vocaloid Motion Data"); }

Model read_model(std::string_view bytes) {
  Model model = bytes.starts_with("Pmd") ? read_pmd(bytes) : read_pmx(bytes);
  check_model(model);
  return model;
}

RawAsset read_rig(std::string_view bytes) {
  const Model model = read_model(bytes);
  RawAsset rig = to_rig(model);
  RawSkin& skin = rig.skins.emplace_back(RawSkin{model.name});
  for (int index = 0; const Bone& bone : model.bones) {
    skin.joints.push_back(index++);
    skin.inverse_binds.push_back(glm::translate(glm::mat4{1}, -glm::vec3{bone.position}));
  }
  NameList simulated;
  for (const int bone : model.simulated) {
    if (bone >= 0 && std::cmp_less(bone, model.bones.size())) simulated.add(model.bones[bone].name);
  }
  simulated.warn(rig.warnings, "physics is left out, so these bones follow only their keys");
  return rig;
}

/// The model that a motion is for. Without one, its keys are plain movements from the origin.
Model read_rig_model(const ImportRequest& request) {
  if (request.rig == nullptr) return {};
  const std::string file = path_text(request.rig_path);
  const std::string bytes = or_refuse(request.read(request.rig_path, max_asset_bytes));
  if (is_motion(bytes)) return {};
  if (!is_model(bytes)) {
    refuse_as("unsupported", fmt::format("a VMD motion needs a PMD or PMX model as its rig, for "
                                         "its bones' rest pose and IK, but the rig is {}",
                                         file));
  }
  return or_refuse(catch_refusal(file, [&] { return read_model(bytes); }));
}

RawAsset read_motion(const ImportRequest& request) {
  Motion motion = read_vmd(request.bytes);
  Model model = read_rig_model(request);
  if (model.bones.empty() && !motion.bones.empty()) {
    motion.warnings.push_back(
        unsupported("without its model a VMD motion has no hierarchy, IK or inherited movement; "
                    "list the PMD or PMX file before it"));
  }
  Budget budget{request.bytes.size()};
  return fit_motion(std::move(model), std::move(motion), path_text(request.path.stem()), budget);
}

RawAsset read_mmd(const ImportRequest& request) {
  if (is_model(request.bytes)) return read_rig(request.bytes);
  if (is_motion(request.bytes)) return read_motion(request);
  refuse("this is not a PMD, PMX or VMD file");
}

}  // namespace

Importer mmd_importer() { return {"MMD", {".pmd", ".pmx", ".vmd"}, entry_point<read_mmd>}; }

}  // namespace segue
