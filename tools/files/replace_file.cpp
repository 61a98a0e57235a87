#include <segue/files/replace_file.hpp>

#include <glib.h>

#include <segue/graph/file.hpp>

namespace segue {

Result<void> replace_file(const std::filesystem::path& file, std::string_view bytes) {
  namespace fs = std::filesystem;
  const auto refusal = [&](const std::string& why) {
    return failure(path_text(file), "unwritable-file", "cannot write the file: " + why);
  };
  std::error_code code;
  const fs::path real = fs::weakly_canonical(file, code);
  if (code) return refusal(code.message());
  const fs::file_status old = fs::status(real, code);
  const bool exists = fs::exists(old);
  if (exists && !fs::is_regular_file(old)) return refusal("it is not a regular file");
  const fs::perms permissions = exists ? old.permissions() : fs::perms{0666};
  if ((permissions & fs::perms::owner_write) == fs::perms::none) return refusal("it is read-only");

  GError* error = nullptr;
  if (g_file_set_contents_full(real.c_str(), bytes.data(), std::ssize(bytes),
                               G_FILE_SET_CONTENTS_CONSISTENT, static_cast<int>(permissions),
                               &error) == 0) {
    const std::string why = error->message;
    g_error_free(error);
    return refusal(why);
  }
  if (exists) fs::permissions(real, permissions, code);  // The umask is only for new files.
  return {};
}

}  // namespace segue
