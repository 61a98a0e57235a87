#pragma once

#include <cstdint>

#include "document.hpp"
#include "importing/key_curve.hpp"

namespace segue::fbx {

using importing::KeyCurve;

/// The part of the file's timeline that a take covers.
struct TakeRange {
  std::int64_t start = 0;  ///< In the file's ticks.
  double duration = 0;     ///< Seconds.
};

/// Reads an `AnimationCurve`, with its times in seconds from the take's start.
[[nodiscard]] KeyCurve read_curve(const Record& curve, const Document& document, TakeRange range);

}  // namespace segue::fbx
