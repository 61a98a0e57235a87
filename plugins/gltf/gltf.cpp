#include <segue/plugins/gltf.hpp>

#include <exception>

#include "clips.hpp"
#include "nodes.hpp"
#include "refusal.hpp"

namespace segue {
namespace {

Result<RawAsset> read_gltf(const ImportRequest& request) {
  const std::string file = request.path.string();
  try {
    const gltf::Document document = gltf::read_document(request.bytes, file);
    gltf::Views views{document, request};
    RawAsset asset = gltf::read_nodes(document.model, views);
    gltf::read_clips(document, views, asset);
    for (Diagnostic& warning : asset.warnings) warning.file = file;
    return asset;
  } catch (gltf::Refusal& refusal) {
    if (refusal.diagnostic.file.empty()) refusal.diagnostic.file = file;
    return tl::make_unexpected(Diagnostics{std::move(refusal.diagnostic)});
  } catch (const std::exception& error) {
    return failure(file, "invalid-asset", error.what());
  }
}

}  // namespace

Importer gltf_importer() { return {"glTF", {".gltf", ".glb"}, read_gltf}; }

}  // namespace segue
