#include <segue/plugins/fbx.hpp>

#include "clip.hpp"

namespace segue {
namespace {

using namespace importing;
using namespace fbx;

RawAsset read_fbx(const ImportRequest& request) {
  Budget budget{request.bytes.size()};
  const Document document{request.bytes, budget};
  Scene scene{document};
  NameList properties;
  NameList constraints;
  NameList caches;
  for (const Object& object : document.objects()) {
    if (object.kind == "Constraint" && object.subkind != "Character") constraints.add(object.name);
    if (object.subkind == "VertexCacheDeformer") caches.add(object.name);
    if (object.kind != "AnimationStack") continue;
    RawClip clip = fit_take(read_take(object, document, scene, properties), scene, budget);
    if (!clip.curves.empty()) scene.asset.clips.push_back(std::move(clip));
  }

  Diagnostics& warnings = scene.asset.warnings;
  constraints.warn(warnings, "constraints are left out, so bake them when you export");
  caches.warn(warnings, "vertex caches are left out");
  properties.warn(warnings, "the animation of these properties is left out");
  scene.shears.warn(warnings,
                    "scale compensation under an unevenly scaled parent needs a shear, so these "
                    "joints are in place but skewed");
  alias_only_clip(scene.asset, request.path);
  return std::move(scene.asset);
}

}  // namespace

Importer fbx_importer() { return {"FBX", {".fbx"}, entry_point<read_fbx>}; }

}  // namespace segue
