#include <segue/plugins/gltf.hpp>

#include "clips.hpp"
#include "importing/refusal.hpp"
#include "nodes.hpp"

namespace segue {
namespace {

RawAsset read_gltf(const ImportRequest& request) {
  const gltf::Document document = gltf::read_document(request.bytes, path_text(request.path));
  gltf::Views views{document, request};
  RawAsset asset = gltf::read_nodes(document.model, views);
  gltf::read_clips(document, views, asset);
  return asset;
}

}  // namespace

Importer gltf_importer() { return {"glTF", {".gltf", ".glb"}, importing::entry_point<read_gltf>}; }

}  // namespace segue
