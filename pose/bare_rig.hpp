#pragma once

#include <memory>

#include "rig_data.hpp"

namespace segue {

/// Checks an assembled asset, and makes all of its rig but the clips, which have only their names.
[[nodiscard]] Result<std::shared_ptr<RigData>> make_bare_rig(const RawAsset& assembled);

}  // namespace segue
