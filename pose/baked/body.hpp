#pragma once

// The body of a baked file. Each of these may throw a `Refusal`.

#include <string>

#include <baked_generated.h>

#include "ingredients.hpp"
#include "refusal.hpp"
#include "rig_data.hpp"

namespace segue::baked {

/// The whole file, header included.
[[nodiscard]] std::string write_file(const Ingredients& ingredients, const RigData& rig);

/// Checks all that the loader and the logic trust. `body` has passed FlatBuffers' verifier.
[[nodiscard]] Ingredients read_ingredients(const stored::Body& body, std::size_t body_bytes);

/// Gives a bare rig its clips, and checks all that the kernels trust.
void read_curves(const stored::Curves& curves, RigData& rig);

}  // namespace segue::baked
