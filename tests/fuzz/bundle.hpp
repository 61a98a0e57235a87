#pragma once

// An input may hold several files. The first needs no name, and each of the others follows a line
// `--- NAME`.

#include <string>
#include <string_view>

#include <segue/graph/file.hpp>

namespace segue::fuzz {

/// What to append to an input, to add a file to it.
[[nodiscard]] std::string bundled(std::string_view name, std::string_view bytes);

[[nodiscard]] std::string_view first_file(std::string_view input);

/// Serves the files of `input`, which must outlive it, by their names without folders. It never
/// touches the disk.
[[nodiscard]] ReadFile read_bundle(std::string_view input, std::string_view first_name);

}  // namespace segue::fuzz
