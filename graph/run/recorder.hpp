#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

#include "run/runtime.hpp"

namespace segue {

/// A name or text that a scenario reads back as it is.
struct Quoted {
  std::string_view text;
};

/// Appends one command to the character's recording, if it has one.
template <class... Arguments>
void record(const Runtime& runtime, fmt::format_string<Arguments...> format,
            Arguments&&... arguments) {
  if (runtime.recording == nullptr) return;
  fmt::format_to(std::back_inserter(*runtime.recording), format,
                 std::forward<Arguments>(arguments)...);
  runtime.recording->push_back('\n');
}

/// Notes a call that no command can replay. The line is an error, so a replay stops there rather
/// than going on to differ from the game.
inline void record_gap(const Runtime& runtime, std::string_view call) {
  record(runtime, "not-replayable {}", call);
}

}  // namespace segue

template <>
struct fmt::formatter<segue::Quoted> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }

  static auto format(const segue::Quoted& quoted, format_context& context) {
    auto out = context.out();
    *out++ = '"';
    for (const char c : quoted.text) {
      if (c == '"' || c == '\\' || c == '\n' || c == '\r') *out++ = '\\';
      *out++ = c == '\n' ? 'n' : c == '\r' ? 'r' : c;
    }
    *out++ = '"';
    return out;
  }
};
