#pragma once

#include <segue/pose/rig.hpp>

namespace segue::check {

/// The diagonal of the box round the joints at rest, or 1 if they all lie at one point.
[[nodiscard]] float rig_size(const Rig& rig);

}  // namespace segue::check
