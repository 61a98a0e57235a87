#include <segue/plugins/loader.hpp>

#include <fstream>

#ifdef __ELF__
#include <link.h>
#endif

#include <fmt/format.h>
#include <boost/dll/shared_library.hpp>

#include <segue/plugins/plugin.hpp>

namespace segue {
namespace {

using boost::dll::shared_library;

constexpr const char* entry_name = "segue_plugin";

/// The system's loader crashes on a library that has been copied or linked only in part.
bool is_cut_short([[maybe_unused]] const std::filesystem::path& path) {
#ifdef __ELF__
  std::ifstream file{path, std::ios::binary};
  ElfW(Ehdr) header{};
  if (file.read(reinterpret_cast<char*>(&header), sizeof header) &&
      std::ranges::equal(std::span{header.e_ident}.first(SELFMAG), std::string_view{ELFMAG})) {
    // The table of sections ends the file.
    const std::streamoff size = file.seekg(0, std::ios::end).tellg();
    return std::cmp_greater(header.e_shoff, size);
  }
#endif
  return false;
}

std::string why_not_opened([[maybe_unused]] const std::error_code& error) {
#ifndef _WIN32
  // The code is the same whatever the cause.
  if (const char* cause = dlerror()) return cause;
#endif
  return error.message();
}

Result<const PluginEntry*> find_entry(const shared_library& library, const std::string& file) {
  if (!library.has(entry_name)) {
    return failure(
        file, "plugin-entry",
        fmt::format(R"(the library has no symbol "{}"; SEGUE_PLUGIN defines it)", entry_name));
  }
  const auto version = library.get<const std::uint32_t>(entry_name);
  if (version != plugin_version) {
    return failure(file, "plugin-version",
                   fmt::format("the library is for version {} of the plugin interface, and this "
                               "segue has version {}; rebuild it",
                               version, plugin_version));
  }
  const auto& entry = library.get<const PluginEntry>(entry_name);
  if (entry.layout != plugin_layout) {
    return failure(file, "plugin-version",
                   "the library lays segue's types out differently; rebuild it with this segue's "
                   "headers, standard library and container checks");
  }
  return &entry;
}

/// Works on a copy, which is dropped while the library is still loaded if anything goes wrong.
Result<Registry> with_types(Registry registry, const PluginEntry& entry, const std::string& file) {
  const std::size_t repeated_before = registry.repeated.size();
  try {
    entry.add_types(registry);
  } catch (const std::exception& error) {
    return failure(file, "plugin-failed", fmt::format("the plugin threw: {}", error.what()));
  } catch (...) {
    return failure(file, "plugin-failed", "the plugin threw something that is no std::exception");
  }
  if (registry.repeated.size() == repeated_before) return registry;

  Diagnostics problems;
  for (const std::string& name : std::span{registry.repeated}.subspan(repeated_before)) {
    problems.push_back(
        {file, {}, "repeated-type", fmt::format(R"(the type "{}" is registered already)", name)});
  }
  return tl::make_unexpected(std::move(problems));
}

}  // namespace

Result<void> load_plugin(const std::filesystem::path& path, Registry& registry) {
  const std::string file = path_text(path);
  if (is_cut_short(path)) return failure(file, "plugin-unloadable", "the library is cut short");
  const auto library = std::make_shared<shared_library>();
  std::error_code error;
  // Binding every symbol now makes a missing one an error here, not a crash later.
  library->load(path, error, boost::dll::load_mode::rtld_now);
  if (error) {
    return failure(file, "plugin-unloadable", "cannot load the library: " + why_not_opened(error));
  }
  return find_entry(*library, file)
      .and_then([&](const PluginEntry* entry) { return with_types(registry, *entry, file); })
      .map([&](Registry&& extended) {
        extended.libraries.push_back(library);
        registry = std::move(extended);
      });
}

}  // namespace segue
