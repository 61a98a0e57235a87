#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <regex>
#include <string>
#include <string_view>
#include <vector>

namespace segue::test {

/// Files' texts, by their paths from the repository's root.
using Tree = std::map<std::string, std::string>;

/// The files in and below `folders` that have one of `extensions`.
[[nodiscard]] Tree read_tree(std::initializer_list<std::string_view> folders,
                             std::initializer_list<std::string_view> extensions);

/// The text of one file, or nothing if it is not there.
[[nodiscard]] std::string read_source(const std::filesystem::path& path);

/// The C++ of the libraries and the command.
[[nodiscard]] Tree product_sources();

/// What `#include <...>` calls the header at `path`, or nothing if it is not public.
[[nodiscard]] std::string public_name(const std::string& path);

/// The first group of each match of `pattern`.
[[nodiscard]] std::vector<std::string> find_all(const std::string& text, const std::regex& pattern);

}  // namespace segue::test
