#pragma once

#include <map>
#include <vector>

#include <segue/graph/raw_asset.hpp>

#include "collada_document.hpp"
#include "importing/budget.hpp"

namespace segue::assimp {

/// What a file's channels can animate. An element has several entries if it is instanced.
struct ColladaTargets {
  std::multimap<Element, int> joints;  ///< By node.
  /// By source of weights: the asset's morphs that it weighs, in order.
  std::multimap<Element, std::vector<int>> morphs;
};

/// Adds the file's clips to `asset`. Assimp's own lose steps, curves, ranges and morph keys.
void add_clips(const ColladaDocument& document, const ColladaTargets& targets, RawAsset& asset,
               importing::Budget& budget);

}  // namespace segue::assimp
