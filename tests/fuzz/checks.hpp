#pragma once

// What must hold whatever the input. Each throws if it does not.

#include <string_view>

#include <segue/segue.hpp>

namespace segue::fuzz {

void require(bool holds, std::string_view promise);

/// A refusal has an error, with a code and a message, and is no exception in disguise.
void check_refusal(const Diagnostics& problems);

template <class T>
bool accepted(const Result<T>& result) {
  if (!result) check_refusal(result.error());
  return result.has_value();
}

void check_pose(const Rig& rig, const Mix& mix);

/// Reads all of a character's outputs, and poses it.
void check_outputs(const Character& character, const Rig& rig);

}  // namespace segue::fuzz
