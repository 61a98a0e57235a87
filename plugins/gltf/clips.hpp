#pragma once

#include <segue/graph/raw_asset.hpp>

#include "views.hpp"

namespace segue::gltf {

/// Adds the file's animations to the asset that `read_nodes` made of it.
void read_clips(const Document& document, Views& views, RawAsset& asset);

}  // namespace segue::gltf
