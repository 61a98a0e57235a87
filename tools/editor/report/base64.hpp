#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace segue::editor {

[[nodiscard]] std::string base64(std::span<const std::byte> bytes);

}  // namespace segue::editor
