#pragma once

#include <filesystem>

namespace segue::test {

/// Third-party animation files. A test that reads them skips itself where the folder is absent.
[[nodiscard]] std::filesystem::path assets_folder();
[[nodiscard]] std::filesystem::path source_folder();
[[nodiscard]] std::filesystem::path build_folder();

}  // namespace segue::test
