#include "report/base64.hpp"

#include <glib.h>

namespace segue::editor {

std::string base64(std::span<const std::byte> bytes) {
  gchar* encoded = g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size());
  std::string text{encoded};
  g_free(encoded);
  return text;
}

}  // namespace segue::editor
