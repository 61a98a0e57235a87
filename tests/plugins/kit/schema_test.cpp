#include <gmock/gmock.h>

#include <segue/graph/schema.hpp>

#include "plugins/kit/trial.hpp"

namespace segue::test {
namespace {

/// The member that `path` leads to from `json`, following references on the way.
const Json& member(const Json& root, std::initializer_list<std::string_view> path) {
  const Json* json = &root;
  for (const std::string_view key : path) {
    if (const Json* reference = json->find("$ref")) {
      json = &member(root, {"$defs", reference->text.substr(std::size("#/$defs"))});
    }
    json = json->find(key);
    if (json == nullptr) throw std::runtime_error{"no member " + std::string{key}};
  }
  return *json;
}

void visit_all(const Json& json, const std::function<void(const Json&)>& visit) {
  visit(json);
  for (const Json& item : json.items) visit_all(item, visit);
}

Json schema_of(const Registry& registry) {
  return parse_json(json_schema(registry), "schema").value();
}

TEST(Schema, GivesTypesRangesAndKindsAtAnyDepth) {
  const Json schema = schema_of(kit_registry());
  const auto of_state = [&](std::string_view field, std::string_view key) -> const Json& {
    return member(schema, {"properties", "states", "items", "properties", "states", "items",
                           "properties", field, key});
  };
  EXPECT_EQ(of_state("loop", "type").text, "boolean");
  EXPECT_EQ(of_state("speed", "maximum").number, max_rate);
  EXPECT_EQ(of_state("clip", "x-kind").text, "clip");
  EXPECT_EQ(of_state("sync", "enum").items.size(), 3);
  EXPECT_EQ(member(schema, {"required"}).items.at(0).text, "states");
  EXPECT_EQ(member(schema, {"additionalProperties"}).kind, Json::Kind::boolean);
}

TEST(Schema, BlendOfAStateIsThatControllerWithoutItsType) {
  const Json schema = schema_of(kit_registry());
  const Json& blend = member(schema, {"$defs", "states", "properties", "blend", "properties"});
  EXPECT_NE(blend.find("points"), nullptr);
  EXPECT_EQ(blend.find("type"), nullptr);
}

TEST(Schema, HasThePluginsControllersAndDescribesEveryField) {
  const Json schema = schema_of(kit_registry());
  EXPECT_EQ(member(schema, {"$defs", "probeController", "description"}).text,
            R"(Says "what" it hears)");
  EXPECT_EQ(member(schema, {"$defs", "controller", "anyOf"}).items.size(),
            kit_registry().controllers.size() + 1);
  visit_all(schema, [](const Json& json) {
    if (json.key != "properties") return;
    for (const Json& field : json.items) EXPECT_NE(field.find("description"), nullptr) << field.key;
  });
}

struct Tree {
  std::vector<Tree> branches;

  static void describe(Fields<Tree>& f) { f.optional("~/", &Tree::branches, "More trees"); }
};

TEST(Schema, ReferencesResolveWhateverTypesAreCalled) {
  Registry registry = kit_registry();
  for (const char* name : {"a/b", "a b", "木", "clip2"}) registry.add<Tree>(name);
  const Json schema = schema_of(registry);
  const std::vector<Json>& forms = member(schema, {"$defs"}).items;
  visit_all(schema, [&](const Json& json) {
    if (json.key != "$ref") return;
    EXPECT_THAT(json.text, testing::MatchesRegex("#/\\$defs/[A-Za-z0-9]+"));
    EXPECT_EQ(std::ranges::count(forms, json.text.substr(std::size("#/$defs")), &Json::key), 1);
  });
}

}  // namespace
}  // namespace segue::test
