// The visitor's graphs and scenario, as editors, shells and other systems save them.

#include <fstream>
#include <functional>

#include <gmock/gmock.h>

#include <segue/scenario/stage.hpp>
#include <segue/scenario/timeline.hpp>

#include "folders.hpp"

namespace segue::scenario {
namespace {

using Form = std::function<std::string(std::string)>;

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size()) {
    text.replace(at, old.size(), with);
  }
  return text;
}

Form replacing(const char* old, const char* with) {
  return [=](std::string text) { return replaced(std::move(text), old, with); };
}

std::string as_utf16(const std::string& text, bool big_endian) {
  std::string bytes;
  const std::filesystem::path converter{u8"\uFEFF" + std::u8string(text.begin(), text.end())};
  for (const char16_t unit : converter.u16string()) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

/// Gives states, variables and files the names that someone elsewhere in the world would.
std::string renamed(std::string text) {
  text = replaced(std::move(text), "greet", "挨拶");
  text = replaced(std::move(text), "lean", "inclinação");
  text = replaced(std::move(text), "ice cream", "crème glacée");
  return replaced(std::move(text), "\"body.graph.json\"", R"("Mes données\\体 1.graph.json")");
}

/// The timeline of the visitor's scenario, or its problems, with each text saved in `form`.
std::string tour(const Form& form) {
  const std::filesystem::path from = test::source_folder() / "examples/visitor";
  const std::filesystem::path to = test::build_folder() / "tests/saved forms é" /
                                   testing::UnitTest::GetInstance()->current_test_info()->name();
  std::filesystem::remove_all(to);
  std::filesystem::create_directories(to / "Mes données");
  std::filesystem::copy_file(from / "visitor.glb", to / "Mes données/visitor.glb");
  for (const auto& [source, copy] : {std::pair{"body.graph.json", "Mes données/体 1.graph.json"},
                                     std::pair{"visitor.graph.json", "visitor.graph.json"},
                                     std::pair{"visitor.scenario", "visitor.scenario"}}) {
    std::ofstream{to / copy, std::ios::binary}
        << form(renamed(read_file(from / source, max_text_bytes).value()));
  }

  const Harness harness;
  const std::filesystem::path file = to / "visitor.scenario";
  const Result<Scenario> scenario =
      parse_scenario(read_file(file, max_text_bytes).value(), file, harness);
  if (!scenario) return to_string(scenario.error());
  std::string lines;
  const auto timeline = json_timeline([&](std::string_view line) { lines += line; });
  const RunResult result = run(*scenario, harness, {60, {timeline.get()}});
  return result.passed() ? lines : to_string(result.problems);
}

TEST(SavedForms, GiveWhatCleanFilesGive) {
  const std::string clean = tour([](std::string text) { return text; });
  ASSERT_THAT(clean, testing::HasSubstr(R"("state":"挨拶")"));
  const Form crlf = replacing("\n", "\r\n");
  const std::vector<std::pair<const char*, Form>> forms{
      {"a byte-order mark", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
      {"UTF-16 and CRLF", [&](const std::string& text) { return as_utf16(crlf(text), false); }},
      {"big-endian UTF-16", [](const std::string& text) { return as_utf16(text, true); }},
      {"CRLF", crlf},
      {"CR", replacing("\n", "\r")},
      {"tabs", replacing("  ", "\t")},
      {"trailing spaces", replacing("\n", " \t \n")},
      {"blank lines", replacing("\n", "\n\n")},
      {"no last line end",
       [](const std::string& text) { return text.substr(0, text.size() - 1); }}};
  for (const auto& [name, form] : forms) EXPECT_EQ(tour(form), clean) << name;
}

TEST(SavedForms, ThatAreAmbiguousGetTheirCauseNamed) {
  using testing::ContainsRegex;
  EXPECT_THAT(tour(replacing("è", "\xE8")),
              ContainsRegex("scenario:4:13: .*save the file as UTF-8"));
  EXPECT_THAT(tour(replacing("wait 0.5", "wait 0,5")), ContainsRegex("scenario:11:6: .*point"));
  EXPECT_THAT(tour(replacing("\": 0.3 }", "\": 0,3 }")), ContainsRegex("json:10:60: .*point"));
  EXPECT_THAT(tour(replacing("/ 1.2", "/ 1,2")), ContainsRegex("json:[0-9:]+ .*point"));
  EXPECT_THAT(tour(replacing("\\\\", "\\")), ContainsRegex("json:5:[0-9]+: .*backslash"));
  EXPECT_THAT(tour(replacing("\"stroll\"", "“stroll”")), ContainsRegex("json:[0-9:]+ .*straight"));
  EXPECT_THAT(tour(replacing("\"hold\": 3",
                             "\"hold\":\xC2\xA0"
                             "3")),
              ContainsRegex("json:[0-9:]+ .*space"));
}

}  // namespace
}  // namespace segue::scenario
