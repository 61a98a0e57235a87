#pragma once

#include <filesystem>
#include <string_view>

#include <segue/graph/diagnostic.hpp>

namespace segue {

/// Writes a file beside `file` and renames it. A reader sees the old file or the new, never a part,
/// and a failure leaves the old one whole. Links and permissions stay.
[[nodiscard]] Result<void> replace_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace segue
