#pragma once

#include <string>
#include <utility>
#include <vector>

#include <tl/expected.hpp>

namespace segue {

/// Lines and columns count from 1, columns in characters. Both are 0 in a file without lines.
struct Position {
  int line = 0;
  int column = 0;
};

enum class Severity { error, warning };

/// One problem with a user's input.
struct Diagnostic {
  std::string file;  ///< Empty for a refused call.
  Position at;
  std::string code;  ///< Stable, such as `unknown-state`.
  std::string message;
  Severity severity = Severity::error;
};

using Diagnostics = std::vector<Diagnostic>;

/// A value, or at least one error. Test it as a `bool`, then read `*result` or `result.error()`.
template <class T>
using Result = tl::expected<T, Diagnostics>;

/// A failed `Result` with one error.
[[nodiscard]] inline tl::unexpected<Diagnostics> failure(std::string file, std::string code,
                                                         std::string message, Position at = {}) {
  return tl::make_unexpected(
      Diagnostics{{std::move(file), at, std::move(code), std::move(message)}});
}

/// `file:line:column: error[code]: message`, with control characters escaped.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// One line for each diagnostic.
[[nodiscard]] std::string to_string(const Diagnostics& diagnostics);

/// `text` with control characters written as `\x1b`, so that a terminal shows it as text.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace segue
