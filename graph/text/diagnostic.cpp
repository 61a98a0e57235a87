#include <segue/graph/diagnostic.hpp>

#include <fmt/core.h>

namespace segue {

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += c;
    }
  }
  return shown;
}

std::string to_string(const Diagnostic& diagnostic) {
  std::string place = diagnostic.file;
  if (diagnostic.at.line > 0) {
    place += fmt::format(":{}:{}", diagnostic.at.line, diagnostic.at.column);
  }
  return printable(fmt::format("{}{}{}[{}]: {}", place, place.empty() ? "" : ": ",
                               diagnostic.severity == Severity::error ? "error" : "warning",
                               diagnostic.code, diagnostic.message));
}

std::string to_string(const Diagnostics& diagnostics) {
  std::string lines;
  for (const Diagnostic& diagnostic : diagnostics) lines += to_string(diagnostic) + '\n';
  return lines;
}

}  // namespace segue
