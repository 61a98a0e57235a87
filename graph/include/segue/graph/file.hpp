#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include <segue/graph/diagnostic.hpp>

namespace segue {

inline constexpr std::size_t max_text_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_asset_bytes = std::size_t{2} << 30;

/// Gives a file's bytes, or refuses one longer than `limit`. Replace it to load from an archive.
using ReadFile =
    std::function<Result<std::string>(const std::filesystem::path& path, std::size_t limit)>;

/// The `ReadFile` for files on disk.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit);

/// The file that `name`, written inside the file `from`, refers to. Either slash separates folders.
[[nodiscard]] std::filesystem::path path_beside(const std::filesystem::path& from,
                                                std::string_view name);

/// A path as UTF-8, with forward slashes. On Windows `path.string()` may give neither, or throw.
[[nodiscard]] inline std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

/// UTF-8 text from the bytes of a UTF-8, UTF-16 or UTF-32 file, without its byte-order mark.
[[nodiscard]] Result<std::string> decode_text(std::string_view bytes, const std::string& file);

}  // namespace segue
