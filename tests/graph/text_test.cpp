#include <gmock/gmock.h>

#include <segue/graph/json.hpp>
#include <segue/graph/suggestion.hpp>

namespace segue {
namespace {

using testing::HasSubstr;

std::string problem(std::string_view text) {
  const auto json = parse_json(text, "a.json");
  return json ? "none" : to_string(json.error());
}

TEST(Json, AllowsCommentsAndTrailingCommasAndKeepsPlaces) {
  const auto json = parse_json("{ // é\n /* x */ \"é\": [1, /* , */ \"two\",], }", "a.json");
  ASSERT_TRUE(json);
  const Json& list = *json->find("é");
  EXPECT_EQ(list.key_at.column, 10);
  EXPECT_EQ(list.items.at(1).text, "two");
  EXPECT_EQ(list.items.at(1).at.line, 2);
  EXPECT_EQ(list.items.at(1).at.column, 27);
}

TEST(Json, ReadsByteOrderMarksAndUtf16) {
  using namespace std::string_view_literals;
  EXPECT_EQ(parse_json("\xEF\xBB\xBF[7]", "a")->items.at(0).number, 7);
  EXPECT_EQ(parse_json("\xFF\xFE\"\0\xE9\0\"\0"sv, "a")->text, "é");
  EXPECT_EQ(parse_json("\xFE\xFF\0\"\0\xE9\0\""sv, "a")->text, "é");
}

TEST(Json, RefusesWhatItCannotReadWithAPlace) {
  using namespace std::string_view_literals;
  EXPECT_THAT(problem("{\n  \"a\" 1}"), HasSubstr("a.json:2:7: error[json-syntax]"));
  EXPECT_THAT(problem("[1]\0junk"sv), HasSubstr("a.json:1:4: error[encoding]"));
  EXPECT_THAT(problem("[\n\"caf\xE9\"]"), HasSubstr("a.json:2:5: error[encoding]"));
  EXPECT_THAT(problem("[1.8e308]"), HasSubstr("a.json:1:2: error[json-syntax]"));
  EXPECT_THAT(problem(std::string(100'000, '[')), HasSubstr("error[limit]"));
  EXPECT_THAT(problem("{\"a\": [1]\n"), HasSubstr("The file ends here"));
  EXPECT_THAT(problem("{'a': 1}"), HasSubstr("double quotes"));
  EXPECT_THAT(problem("[NaN]"), HasSubstr("finite"));
  EXPECT_THAT(problem("```json\n[]\n```"), HasSubstr("fence"));
  EXPECT_THAT(problem(""), HasSubstr("empty"));
}

TEST(Suggestion, OffersOnlyNearMisses) {
  const std::vector<std::string> names{"idle", "sitting", "bench/read"};
  EXPECT_EQ(suggest("siting", names), "; did you mean \"sitting\"?");
  EXPECT_EQ(suggest("IDLE", names), "; did you mean \"idle\"?");
  EXPECT_EQ(suggest("ilde", names), "; did you mean \"idle\"?");
  EXPECT_EQ(suggest("read", names), "; did you mean \"bench/read\"?");
  EXPECT_EQ(suggest("jump", names), "");
}

}  // namespace
}  // namespace segue
