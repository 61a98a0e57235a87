#pragma once

#include <span>
#include <string>
#include <string_view>

#include <segue/segue.hpp>

namespace segue::fuzz {

/// Bytes that stand for `count` calls, or about that.
[[nodiscard]] std::string random_calls(unsigned seed, std::size_t count);

/// Makes the calls that `calls` stand for, sound and unsound, and checks the character after each.
/// Its graph is that of one of `actors`, among which it is reloaded.
void play_calls(Character& character, std::span<const Actor> actors, std::string_view calls);

}  // namespace segue::fuzz
