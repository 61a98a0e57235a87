#pragma once

#include <string>
#include <string_view>

#include <segue/graph/raw_asset.hpp>

// How a skeletal asset passes between two copies of one process.

namespace segue::assimp {

[[nodiscard]] std::string to_wire(Result<RawAsset> result);

/// Refuses a message that is cut short.
[[nodiscard]] Result<RawAsset> from_wire(std::string_view message);

}  // namespace segue::assimp
