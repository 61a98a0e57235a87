#pragma once

#include <filesystem>
#include <string_view>

#include <segue/graph/diagnostic.hpp>

namespace segue {

enum class IfExists : bool { refuse, replace };

/// Makes the file's folder too. It writes in place, so `file` may be a pipe, and a failure may
/// leave a part; `replace_file` is for a file that must stay whole.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& file, std::string_view bytes,
                                      IfExists if_exists);

}  // namespace segue
