#pragma once

#include <cstdint>

#include "document.hpp"
#include "importing/key_curve.hpp"

namespace segue::fbx {

using importing::KeyCurve;

/// Reads an `AnimationCurve`, with its times in seconds from the tick `start`.
[[nodiscard]] KeyCurve read_curve(const Record& curve, const Document& document,
                                  std::int64_t start);

/// Whether `record` has its `curve` carry on past its keys, between 0 and `duration`.
[[nodiscard]] bool extrapolates(const Record& record, const KeyCurve& curve, double duration);

}  // namespace segue::fbx
