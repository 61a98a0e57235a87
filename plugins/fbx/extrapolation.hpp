#pragma once

#include <vector>

#include "importing/key_curve.hpp"
#include "record.hpp"

namespace segue::fbx {

/// Adds the keys that carry `curve` on past its own, as it asks, from 0 to `duration`.
void extrapolate(const Record& curve, double duration, std::vector<importing::Key>& keys,
                 importing::Budget& budget);

}  // namespace segue::fbx
