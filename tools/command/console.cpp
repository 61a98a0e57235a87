#include "console.hpp"

#include <cstdio>

#include <fmt/core.h>
#include <unistd.h>

namespace segue::command {

void say(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
}

Exit complain(const Diagnostics& problems) {
  std::fflush(stdout);
  std::fputs(to_string(problems).c_str(), stderr);
  return Exit::failed;
}

Exit refuse_usage(std::string message) {
  complain({{{}, {}, "usage", std::move(message)}});
  return Exit::wrong_usage;
}

bool refuses_to_replace(const std::filesystem::path& report, std::string_view ending) {
  std::error_code no_such_file;
  const bool is_empty = std::filesystem::file_size(report, no_such_file) == 0;
  if (no_such_file || is_empty || report.extension() == ending) return false;
  complain({{report.string(),
             {},
             "file-exists",
             fmt::format("the report would replace this file; name a {} file for it", ending)}});
  return true;
}

void show_progress(std::string_view line) {
  if (isatty(fileno(stderr)) != 0) std::fputs(fmt::format("\r\x1b[K{}", line).c_str(), stderr);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<Actor> load_or_complain(const std::filesystem::path& file, const Registry& registry) {
  Result<Actor> actor = load(file, registry);
  complain(actor ? actor->warnings : actor.error());
  return actor ? std::optional{std::move(*actor)} : std::nullopt;
}

}  // namespace segue::command
