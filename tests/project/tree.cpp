#include "project/tree.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "folders.hpp"

namespace segue::test {

Tree read_tree(std::initializer_list<std::string_view> folders,
               std::initializer_list<std::string_view> extensions) {
  Tree tree;
  for (const std::string_view folder : folders) {
    std::filesystem::recursive_directory_iterator entry{source_folder() / folder};
    for (; entry != end(entry); ++entry) {
      const std::filesystem::path& path = entry->path();
      if (path.filename() == "node_modules" || path.filename() == "build") {
        entry.disable_recursion_pending();
      } else if (std::ranges::count(extensions, path.extension().string()) > 0) {
        tree[path.lexically_relative(source_folder()).generic_string()] = read_source(path);
      }
    }
  }
  return tree;
}

std::string read_source(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream{source_folder() / path}.rdbuf();
  return text.str();
}

Tree product_sources() {
  return read_tree({"planner", "graph", "controllers", "pose", "plugins", "tools"},
                   {".cpp", ".hpp"});
}

std::string public_name(const std::string& path) {
  constexpr std::string_view folder = "/include/";
  const std::size_t at = path.find(folder);
  return at == std::string::npos ? "" : path.substr(at + folder.size());
}

std::vector<std::string> find_all(const std::string& text, const std::regex& pattern) {
  return {std::sregex_token_iterator{text.begin(), text.end(), pattern, 1}, {}};
}

}  // namespace segue::test
