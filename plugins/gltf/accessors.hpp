#pragma once

#include <vector>

#include "views.hpp"

namespace segue::gltf {

/// The numbers of an accessor whose elements must have `width` components: 1, 3, 4, or 16 for a
/// matrix. Strides, sparse values and normalised integers are resolved.
[[nodiscard]] std::vector<float> read_accessor(const tinygltf::Model& model, Views& views,
                                               int index, std::size_t width);

}  // namespace segue::gltf
