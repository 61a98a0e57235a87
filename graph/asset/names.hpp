#pragma once

#include <span>
#include <string>

#include <segue/graph/raw_asset.hpp>

namespace segue {

/// Numbers each name that repeats an earlier one: `Head`, `Head#2`, `Head#3`.
void number_repeats(std::span<std::string* const> names);

/// Calls what has no name `node_7`, `morph_0` or `animation_0`, and makes the names of morphs'
/// nodes unique, and those of each node's morphs.
void complete_names(RawAsset& asset);

/// Whether `complete_names` made this name up, so that it says nothing of what the morph does.
[[nodiscard]] bool is_placeholder(const std::string& morph_name);

}  // namespace segue
