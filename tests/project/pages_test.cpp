// The manual against the source, and against itself.

#include <algorithm>
#include <cctype>
#include <set>

#include <gmock/gmock.h>

#include "folders.hpp"
#include "project/tree.hpp"

namespace segue::test {
namespace {

using Names = std::set<std::string>;

Tree pages() {
  Tree tree = read_tree({"docs"}, {".md"});
  tree["README.md"] = read_source("README.md");
  return tree;
}

void add_matches(Names& names, const std::string& text, const std::regex& pattern,
                 const std::string& prefix = {}) {
  for (const std::string& match : find_all(text, pattern)) names.insert(prefix + match);
}

/// A code is a literal with hyphens, or one word where a call takes a code.
Names codes_in_source() {
  const std::regex hyphenated{R"re("([a-z]+(?:-[a-z]+)+)")re"};
  const std::regex one_word{
      R"re((?:failure\([^,]*,|fail\(|refuse_as\(|\{\},|error\(\w+,)\s*"([a-z]+)",)re"};
  const std::regex unknown_kind{R"re(unknown(?:_id\(|\(\*this, )"([a-z]+)")re"};
  Names codes;
  for (const auto& [file, text] : product_sources()) {
    add_matches(codes, text, hyphenated);
    add_matches(codes, text, one_word);
    add_matches(codes, text, unknown_kind, "unknown-");
  }
  for (const char* other :
       {"ease-in", "ease-out", "first-frame", "x-kind", "no-store", "same-origin"}) {
    codes.erase(other);
  }
  return codes;
}

TEST(Pages, DiagnosticsListsExactlyTheCodesOfTheSource) {
  const std::string page = read_source("docs/diagnostics.md");
  const std::regex code{"`([^`]+)`"};
  Names listed;
  for (const std::string& cell : find_all(page, std::regex{R"(\n\| (`[^|]*))"})) {
    add_matches(listed, cell, code);
  }
  EXPECT_THAT(listed, testing::ContainerEq(codes_in_source()));
  EXPECT_THAT(page, testing::Not(testing::HasSubstr("| |")));
}

TEST(Pages, ApiListsExactlyThePublicHeaders) {
  Names headers;
  for (const auto& [file, text] : product_sources()) headers.insert(public_name(file));
  headers.erase("");
  Names listed;
  add_matches(listed, read_source("docs/api.md"), std::regex{R"(`(segue/[^`]+\.hpp)`)"});
  EXPECT_THAT(listed, testing::ContainerEq(headers));
}

TEST(Pages, ReadmeLinksToEachPage) {
  const std::string readme = read_source("README.md");
  for (const auto& [page, text] : read_tree({"docs"}, {".md"})) {
    EXPECT_TRUE(readme.find("](" + page + ") |") != std::string::npos) << page;
  }
}

Names anchors_of(const std::string& page) {
  Names anchors;
  for (const std::string& heading : find_all(page, std::regex{"\n#+ (.*)"})) {
    std::string anchor;
    for (const unsigned char c : heading) {
      if (c == ' ' || c == '-') anchor += '-';
      if (std::isalnum(c) != 0 || c == '_') anchor += static_cast<char>(std::tolower(c));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(Pages, EachLinkLeadsToAFileAndHeading) {
  const std::regex link{R"(\]\((?!http)([^ )]+)\))"};
  int anchors = 0;
  for (const auto& [page, text] : pages()) {
    for (const std::string& target : find_all(text, link)) {
      const std::size_t mark = target.find('#');
      std::filesystem::path file = page;
      if (mark != 0) file.replace_filename(target.substr(0, mark));
      EXPECT_TRUE(exists(source_folder() / file)) << page << ": " << target;
      if (mark == std::string::npos) continue;
      ++anchors;
      EXPECT_TRUE(anchors_of(read_source(file)).contains(target.substr(mark + 1)))
          << page << ": " << target;
    }
  }
  EXPECT_GT(anchors, 0);
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return text;
}

TEST(Pages, CppComesFromSourcesThatAreBuilt) {
  std::string built;
  for (const auto& [file, text] : read_tree({"examples", "tests"}, {".cpp", ".hpp"})) {
    built += without_spaces(text);
  }
  Tree manual = read_tree({"docs"}, {".md"});
  manual.erase("docs/start.md");  // `follow_page` builds that page's own.
  int blocks = 0;
  for (const auto& [page, text] : manual) {
    for (const std::string& block : find_all(text, std::regex{"```cpp\n([^`]*)```"})) {
      ++blocks;
      EXPECT_TRUE(built.find(without_spaces(block)) != std::string::npos) << page << ":\n" << block;
    }
  }
  EXPECT_GT(blocks, 0);
}

}  // namespace
}  // namespace segue::test
