#pragma once

#include <algorithm>
#include <filesystem>

namespace segue::editor {

/// Whether `path`, with its links followed, lies in or below the folder that holds `file`.
[[nodiscard]] inline bool is_in_folder_of(const std::filesystem::path& file,
                                          const std::filesystem::path& path) {
  std::error_code error;
  const auto folder = canonical(absolute(file, error).parent_path(), error);
  if (error) return false;
  const auto real = weakly_canonical(absolute(path, error), error);
  return !error && std::ranges::mismatch(folder, real).in1 == folder.end();
}

}  // namespace segue::editor
