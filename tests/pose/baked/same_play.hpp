#pragma once

#include <segue/segue.hpp>

namespace segue::test {

/// Fails the test unless both have the same parts, pose every clip with the same bits, and give the
/// same bits of every output for the same random calls.
void expect_same_play(const Actor& source, const Actor& baked);

}  // namespace segue::test
