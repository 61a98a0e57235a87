#include <segue/scenario/scenario.hpp>

#include <algorithm>
#include <optional>

#include <segue/scenario/stage.hpp>

#include "commands/commands.hpp"

namespace segue::scenario {
namespace {

constexpr std::size_t max_problems = 100;

Diagnostic too_many_problems(const std::filesystem::path& file, int line) {
  return {
      file.string(), {line, 1}, "limit", "too many problems; the lines from here on are left out"};
}

/// The lines of a text that are yet to be read. A line ends at LF, CR LF or CR.
struct Lines {
  std::string_view text;
  int number = 1;

  [[nodiscard]] explicit operator bool() const { return !text.empty(); }

  Line next() {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const Line line{number++, {text.begin(), end}};
    text.remove_prefix(line.text.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
  }
};

struct Heading {
  std::optional<std::filesystem::path> graph;
  Position graph_at;
  std::optional<std::uint64_t> seed;
};

/// Takes the `graph` and `seed` lines off the front of `lines`.
Heading read_heading(Lines& lines, const std::filesystem::path& file, Diagnostics& problems) {
  Heading heading;
  for (Lines ahead = lines; ahead; lines = ahead) {
    Words words{file, ahead.next(), nullptr};
    if (!heading.graph && words.take("graph")) {
      heading.graph = words.path();
      heading.graph_at = words.position();
    } else if (!heading.seed && words.take("seed")) {
      heading.seed = words.count("a whole number");
    } else if (!words.at_end()) {
      break;
    }
    words.finish();
    if (words.problem()) problems.push_back(*words.problem());
  }
  return heading;
}

/// Problems with the graph's file as a whole are given the place that names it.
std::optional<Actor> load_actor(const Heading& heading, const std::filesystem::path& file,
                                const Harness& harness, Diagnostics& problems) {
  Result<Actor> actor = load(*heading.graph, harness.registry, harness.load);
  if (actor) return std::move(*actor);
  for (Diagnostic& problem : actor.error()) {
    if (problem.code == "unreadable-file" && problem.file == heading.graph->string() &&
        problem.at.line == 0) {
      problem = {file.string(), heading.graph_at, problem.code,
                 problem.file + ": " + problem.message};
    }
    problems.push_back(std::move(problem));
  }
  return {};
}

void check_commands(Lines lines, const std::filesystem::path& file, const Actor* actor,
                    const Harness& harness, Diagnostics& problems) {
  while (lines && problems.size() < max_problems) {
    Words words{file, lines.next(), actor};
    if (words.at_end()) continue;
    read_command(words, harness);
    if (words.problem()) problems.push_back(*words.problem());
    actor = words.actor();
  }
  if (lines) problems.push_back(too_many_problems(file, lines.number));
}

}  // namespace

Result<Scenario> load_scenario(const std::filesystem::path& file, const Harness& harness) {
  return harness.load.read(file, max_text_bytes).and_then([&](const std::string& bytes) {
    return parse_scenario(bytes, file, harness);
  });
}

Result<Scenario> parse_scenario(std::string_view bytes, const std::filesystem::path& file,
                                const Harness& harness) {
  const Result<std::string> text = decode_text(bytes, file.string());
  if (!text) return tl::make_unexpected(text.error());

  Diagnostics problems;
  Lines lines{*text};
  const Heading heading = read_heading(lines, file, problems);
  std::optional<Actor> actor;
  if (!heading.graph) {
    const Position at{lines ? lines.number : 1, 1};
    problems.push_back({file.string(), at, "syntax", R"(a scenario begins with "graph FILE")"});
    // It may be no scenario at all, so only the line where that should stand is read.
    lines.text = Lines{lines}.next().text;
  } else if (heading.graph->has_filename()) {
    actor = load_actor(heading, file, harness, problems);
  } else if (problems.empty()) {
    problems.push_back({file.string(), heading.graph_at, "syntax", "expected a file"});
  }
  check_commands(lines, file, actor ? &*actor : nullptr, harness, problems);
  if (!problems.empty()) return tl::make_unexpected(std::move(problems));
  return Scenario{file, std::move(*actor), heading.seed.value_or(0), std::string{lines.text},
                  lines.number};
}

RunResult run(const Scenario& scenario, const Harness& harness, const RunOptions& options) {
  Stage stage{scenario, harness, options};
  for (Lines lines{scenario.commands, scenario.first_line}; lines && !stage.stopped();) {
    if (stage.failures() >= max_problems) {
      stage.report({too_many_problems(scenario.file, lines.number)});
      break;
    }
    stage.execute(lines.next());
  }
  return stage.finish();
}

}  // namespace segue::scenario
