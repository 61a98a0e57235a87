#pragma once

#include <string>
#include <string_view>

namespace segue::draw {

/// `text` for use between XML tags or inside quotes.
[[nodiscard]] std::string escaped(std::string_view text);

}  // namespace segue::draw
