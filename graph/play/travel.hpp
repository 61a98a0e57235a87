#pragma once

#include <segue/graph/character.hpp>

#include "play/score.hpp"

namespace segue {

/// One move and then another.
[[nodiscard]] Travel then(const Travel& first, const Travel& second);

/// The root travel of a score's plays from `from` to `to`, each at its weight at each instant.
[[nodiscard]] Travel travel_between(const Definition& definition, const Score& score, Time from,
                                    Time to);

}  // namespace segue
