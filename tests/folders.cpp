#include "folders.hpp"

namespace segue::test {

std::filesystem::path assets_folder() { return SEGUE_ASSETS; }
std::filesystem::path source_folder() { return SEGUE_SOURCE; }
std::filesystem::path build_folder() { return SEGUE_BUILD; }

}  // namespace segue::test
