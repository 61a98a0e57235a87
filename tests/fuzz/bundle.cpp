#include "fuzz/bundle.hpp"

#include <fmt/core.h>

namespace segue::fuzz {

std::string bundled(std::string_view name, std::string_view bytes) {
  return fmt::format("\n--- {}\n{}", name, bytes);
}

std::string_view first_file(std::string_view input) {
  return input.substr(0, input.find("\n--- "));
}

ReadFile read_bundle(std::string_view input, std::string_view first_name) {
  return [=](const std::filesystem::path& path, std::size_t /*limit*/) -> Result<std::string> {
    const std::string name = path.filename().string();
    if (name == first_name) return std::string{first_file(input)};
    const std::string heading = bundled(name, {});
    const std::size_t at = input.find(heading);
    if (at == std::string_view::npos) return failure(path.string(), "unreadable-file", "no file");
    return std::string{first_file(input.substr(at + heading.size()))};
  };
}

}  // namespace segue::fuzz
