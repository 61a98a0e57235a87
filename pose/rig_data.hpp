#pragma once

#include <segue/graph/raw_asset.hpp>

namespace segue {

struct RigData {
  RawAsset asset;
};

}  // namespace segue
