#include <segue/files/write_file.hpp>

#include <cerrno>
#include <cstdio>

namespace segue {

Result<void> write_file(const std::filesystem::path& file, std::string_view bytes,
                        IfExists if_exists) {
  std::error_code unused;  // Opening the file reports it.
  std::filesystem::create_directories(file.parent_path(), unused);
  std::FILE* stream =
      std::fopen(file.string().c_str(), if_exists == IfExists::refuse ? "wbx" : "wb");
  if (stream != nullptr) {
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
    if (std::fclose(stream) == 0 && written) return {};
  }
  return failure(file.string(), "unwritable-file",
                 "cannot write the file: " + std::generic_category().message(errno));
}

}  // namespace segue
