#include "markup.hpp"

#include <glib.h>

#include <segue/graph/diagnostic.hpp>

namespace segue::draw {

std::string escaped(std::string_view text) {
  gchar* markup = g_markup_escape_text(printable(text).c_str(), -1);
  std::string result{markup};
  g_free(markup);
  return result;
}

}  // namespace segue::draw
