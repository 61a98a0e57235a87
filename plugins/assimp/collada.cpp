#include <algorithm>

#include "collada_clips.hpp"
#include "formats.hpp"
#include "importing/refusal.hpp"
#include "scene.hpp"

namespace segue::assimp {
namespace {

/// By geometry, the `<morph>` that deforms it. Some exporters attach it to no node.
std::map<Element, Element> find_morphers(const ColladaDocument& document) {
  std::map<Element, Element> morphers;
  for (const auto& found : document.root().select_nodes("library_controllers/controller/morph")) {
    morphers.emplace(document.find(found.node().attribute("source").value()), found.node());
  }
  return morphers;
}

/// The `<morph>` under an instance of a geometry, a morph, or a skin of either.
Element morpher_of(Element instance, const ColladaDocument& document,
                   const std::map<Element, Element>& morphers) {
  Element shown = document.find(instance.attribute("url").value());
  if (const Element skin = shown.child("skin")) {
    shown = document.find(skin.attribute("source").value());
  }
  const auto found = shown.empty() ? morphers.end() : morphers.find(shown);
  return found == morphers.end() ? shown.child("morph") : found->second;
}

void add_morphs(const ColladaDocument& document, Element morpher, int joint, RawAsset& asset,
                ColladaTargets& targets) {
  const Element weights = document.input(morpher.child("targets"), "MORPH_WEIGHT");
  const Element shapes = document.input(morpher.child("targets"), "MORPH_TARGET");
  const std::vector<double> rest = numbers_in(weights.child("float_array"));
  const Element ids = shapes.child(shapes.child("IDREF_array") ? "IDREF_array" : "Name_array");
  std::vector<int> morphs;
  for (const std::string_view id : words_in(ids)) {
    const double weight = morphs.size() < rest.size() ? rest[morphs.size()] : 0;
    morphs.push_back(static_cast<int>(asset.morphs.size()));
    asset.morphs.push_back(
        {asset.joints[joint].name, name_of(document.find(id)), static_cast<float>(weight), joint});
  }
  if (!weights.empty()) targets.morphs.emplace(weights, std::move(morphs));
}

}  // namespace

RawAsset read_collada(const ImportRequest& request) {
  const ColladaDocument document{request.bytes, path_text(request.path)};
  return animate_collada(document, Scene{document.still_scene(), "dae"}.rig(), request);
}

RawAsset animate_collada(const ColladaDocument& document, RawAsset asset,
                         const ImportRequest& request) {
  const std::map<Element, Element> morphers = find_morphers(document);

  // Assimp names nodes by their ids, which tie them to their elements.
  for (RawSkin& skin : asset.skins) skin.name = name_of(document.find(skin.name));
  ColladaTargets targets;
  for (int joint = 0; std::cmp_less(joint, asset.joints.size()); ++joint) {
    const Element node = document.find(asset.joints[joint].name);
    if (node.empty()) continue;
    targets.joints.emplace(node, joint);
    asset.joints[joint].name = name_of(node);
    for (const Element instance : node.children()) {
      const Element morpher = morpher_of(instance, document, morphers);
      if (!morpher.empty()) add_morphs(document, morpher, joint, asset, targets);
    }
  }
  importing::Budget budget{request.bytes.size()};
  add_clips(document, targets, asset, budget);
  importing::alias_only_clip(asset, request.path);
  return asset;
}

}  // namespace segue::assimp
