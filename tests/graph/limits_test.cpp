// Each limit from both sides, under caps that a quadratic cost or a late refusal would break.

#include <fstream>
#include <limits>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <segue/controllers/built_in.hpp>

#include "caps.hpp"
#include "folders.hpp"
#include "graph/graphs.hpp"

namespace segue::test {
namespace {

using testing::HasSubstr;

constexpr const char* one_state = R"("states": [{"name": "s0", "clip": "A", "loop": true}])";

/// `item` so many times with commas between, with {0} counting from 0 and {1} one ahead of that.
std::string items(std::size_t count, std::string_view item) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) {
    fmt::format_to(std::back_inserter(all), fmt::runtime(item), i, (i + 1) % count);
    all += ',';
  }
  return all;
}

std::string nested(std::string_view open, std::string_view inner, std::string_view close,
                   int depth) {
  std::string all{inner};
  for (int i = 0; i < depth; ++i) all.insert(0, open).append(close);
  return all;
}

std::string ring(std::size_t states, const std::string& more = {}) {
  return R"("states": [)" +
         items(states, R"({{"name": "s{0}", "clip": "A", "loop": true, "transitions": [)" + more +
                           R"({{"to": "s{1}"}}]}})") +
         ']';
}

std::string with_state(const std::string& fields) {
  return R"("variables": {"b": true, "n": 0}, "states": [{"name": "s0", )" + fields + "}]";
}

auto is_refused_for(const std::string& cause) {
  return testing::ContainsRegex("^[^:\n]+:[0-9]+:[0-9]+: error\\[limit\\]: [^\n]*" + cause);
}

TEST(Limit, TheCapOnMemoryBites) {
  if (SEGUE_SANITIZED) GTEST_SKIP() << "there are no caps under a sanitizer";
  const std::string graph = ring(20'000);
  const Caps caps{24, 10};
  EXPECT_THAT(problems_of(graph), HasSubstr("load-failed"));
}

TEST(Limit, TwentyThousandStatesWithAWildcardLoadAndAnswer) {
  const std::string graph = ring(20'000) + R"(, "transitions": [{"from": "*", "to": "s0"}])";
  const Caps caps{1024, 3};
  Player player{graph};
  const Plan plan = player.request("s19999");
  EXPECT_EQ(plan.hops.size(), 19'999U);
  EXPECT_DOUBLE_EQ(plan.eta, 3999.8);
  player.wait(3999.8, 1);
  EXPECT_EQ(player.status(), Status::arrived);
}

TEST(Limit, OfFileSizesIsMetBeforeAnythingIsRead) {
  const std::filesystem::path graph = build_folder() / "tests/large.graph.json";
  const std::filesystem::path asset = build_folder() / "tests/large.glb";
  std::ofstream{graph} << R"({"assets": ["large.glb"], "states": [{"name": "a", "clip": "A"}]})";
  std::ofstream{asset} << "glTF";
  const auto problems = [&] {
    return to_string(load_graph(graph, built_in_controllers()).error());
  };
  const Caps caps{48, 2};
  std::filesystem::resize_file(asset, (std::size_t{2} << 30) + 1);
  EXPECT_THAT(problems(), HasSubstr("large.glb: error[limit]: the file is larger than the limit"));
  std::filesystem::resize_file(graph, (64 << 20) + 1);
  EXPECT_THAT(problems(), HasSubstr("larger than the limit of 64 MiB"));
  std::filesystem::remove(graph);
  std::filesystem::remove(asset);
}

TEST(Limit, OfAllTextCountsAFileEachTimeItIsUsed) {
  const Files files{{"part", one_state + std::string(63 << 20, ' ')}};
  const auto uses = [](std::size_t count) {
    return R"("states": [)" + items(count, R"({{"name": "g{0}", "include": "part"}})") + ']';
  };
  const Caps caps{1024, 20};
  EXPECT_EQ(problems_of(uses(4), files), "");
  EXPECT_THAT(problems_of(uses(5), files), is_refused_for("256 MiB"));
}

TEST(Limit, OfNesting) {
  const Caps caps{128, 5};
  EXPECT_TRUE(parse_json(nested("[", "", "]", 256), "a"));
  EXPECT_THAT(to_string(parse_json(nested("[", "", "]", 257), "a").error()), is_refused_for("256"));

  const auto when = [](const std::string& condition) {
    return problems_of(
        with_state(R"("clip": "A", "transitions": [{"to": "s0", "when": ")" + condition + "\"}]"));
  };
  EXPECT_EQ(when(nested("(", "b", ")", 256)), "");
  EXPECT_THAT(when(nested("(", "b", ")", 257)), is_refused_for("256"));
  EXPECT_THAT(when(std::string(1'000'000, '!') + 'b'), is_refused_for("256"));

  const auto groups = [](int depth) {
    return problems_of(
        with_state(nested(R"("states": [{"name": "g", )", R"("clip": "A")", "}]", depth)));
  };
  EXPECT_EQ(groups(64), "");
  EXPECT_THAT(groups(65), is_refused_for("groups are nested more than 64"));

  const auto controllers = [](int depth) {
    const std::string inner =
        nested(R"({"type": "random", "options": [{"play": )", "\"A\"", "}]}", depth - 1);
    return problems_of(with_state("\"controllers\": [" + inner + ']'));
  };
  EXPECT_EQ(controllers(64), "");
  EXPECT_THAT(controllers(65), is_refused_for("controllers are nested more than 64"));
}

TEST(Limit, OfFilesInsideFiles) {
  const auto chain = [](int depth, std::string_view format) {
    Files files{{std::to_string(depth), one_state}};
    for (int i = 2; i < depth; ++i)
      files[std::to_string(i)] = fmt::format(fmt::runtime(format), i + 1);
    return problems_of(fmt::format(fmt::runtime(format), 2), files);
  };
  const Caps caps{512, 10};
  constexpr const char* includes = R"("states": [{{"name": "g", "include": "{0}"}}])";
  EXPECT_EQ(chain(16, includes), "");
  EXPECT_THAT(chain(17, includes), is_refused_for("files are nested more than 16"));

  // Each file runs the next one three times, which would make 14 million graphs.
  EXPECT_THAT(chain(16, R"("states": [{{"name": "a", "controllers": []}}], "graphs": [
    {{"name": "x", "file": "{0}"}}, {{"name": "y", "file": "{0}"}}, {{"name": "z", "file": "{0}"}}])"),
              is_refused_for("65535 states"));
}

TEST(Limit, SixteenGraphsThatEachDriveTheNextStillAnswerAndArrive) {
  const auto driving = [](int next) {
    const std::string state =
        R"({{"name": "s{0}", "transitions": [{{"to": "s{1}"}}], "controllers": [
                                  {{"type": "subgraph", "graph": "next", "target": "s{0}"}}]}})";
    return fmt::format(R"("graphs": [{{"name": "next", "file": "{}"}}], "states": [{}])", next,
                       items(4, state));
  };
  Files files{{"16", ring(4)}};
  for (int i = 2; i < 16; ++i) files[std::to_string(i)] = driving(i + 1);
  const Caps caps{128, 10};
  Player player{driving(2), files};
  EXPECT_EQ(player.request("s3").status, Status::planned);
  player.wait(2);
  EXPECT_EQ(player.status(), Status::arrived);
}

TEST(Limit, OfStates) {
  const std::string most =
      ring(65'535, R"({{"to": "s0", "auto": true, "interrupt": true, "when": "b"}}, )");
  const Caps caps{768, 15};
  Player player{R"("variables": {"b": false}, )" + most};
  EXPECT_EQ(player.request("s65534").hops.size(), 65'534U);
  EXPECT_THAT(problems_of(ring(65'536)), is_refused_for("65535 states"));
}

TEST(Limit, OfTransitions) {
  const auto graph = [](const std::string& more) {
    const std::string exits = items(1000, R"({{{{"to":"s{0}"}}}})");
    return R"("states": [)" +
           items(1000, R"({{"name": "s{0}", "clip": "A", "transitions": [)" + exits + "]}}") + ']' +
           more;
  };
  {
    const Caps caps{512, 10};
    EXPECT_THAT(problems_of(graph(R"(, "transitions": [{"from": "s0", "to": "s1"}])")),
                is_refused_for("1000000 transitions"));
  }
  const Caps caps{1024, 15};
  EXPECT_DOUBLE_EQ(Player{graph("")}.request("s999").eta, 1);
}

TEST(Limit, OfExitsThatWildcardsMake) {
  const std::string graph = ring(20'000) + R"(, "transitions": [)" +
                            items(20'000, R"({{"from": "*", "to": "s{0}"}})") + ']';
  const Caps caps{512, 15};
  EXPECT_THAT(problems_of(graph), is_refused_for("16000000 exits"));
}

TEST(Limit, StatesThatAWildcardLeavesOutCostNothing) {
  const std::string graph = R"("states": [{"name": "g", )" + ring(60'000) +
                            R"(}], "transitions": [)" +
                            items(100'000, R"({{"from": "*", "to": "g"}})") +
                            R"({"from": "*", "to": "g/s0", "self": true, "except": [)" +
                            items(59'999, R"("g/s{0}")") + "]}]";
  const Caps caps{768, 5};
  const Graph loaded = graph_of(graph);
  EXPECT_EQ(loaded.state(*loaded.find_state("g/s59998")).exits.size(), 1U);
  EXPECT_EQ(loaded.state(*loaded.find_state("g/s59999")).exits.size(), 2U);
}

TEST(Limit, OfJsonValues) {
  const Files files{{"part", with_state("\"controllers\": [" + items(100'000, "\"A\"") + ']')}};
  {
    const Caps caps{256, 10};
    EXPECT_THAT(problems_of(R"("states": [)" +
                                items(30'000, R"({{"name": "g{0}", "include": "part"}})") + ']',
                            files),
                is_refused_for("10000000 JSON values"));
  }
  std::string rows = '[' + items(5000, "0") + "],";
  for (int i = 0; i < 12; ++i) rows += rows;
  const Caps caps{2560, 20};
  EXPECT_THAT(problems_of("\"states\": [" + rows + ']'), is_refused_for("10000000 JSON values"));
}

TEST(Limit, OfNames) {
  const auto in_group = [](std::size_t letters) {
    return problems_of(R"("states": [{"name": ")" + std::string(letters, 'g') + "\", " +
                       ring(10'000) + "}]");
  };
  const Caps caps{512, 10};
  EXPECT_EQ(in_group(4096 - std::string_view{"/s9999"}.size()), "");
  EXPECT_THAT(in_group(4091), is_refused_for("4096 bytes"));
  EXPECT_THAT(in_group(1'000'000), is_refused_for("4096 bytes"));
}

TEST(Limit, OfVariables) {
  const auto graph = [](std::size_t count) {
    return R"("variables": {)" + items(count, R"("v{0}": {0})") + "}, " + one_state;
  };
  const Caps caps{256, 5};
  EXPECT_EQ(Player{graph(65'535)}.get("v65534"), Value{65'534.0});
  EXPECT_THAT(problems_of(graph(65'536)), is_refused_for("65535 variables"));
}

TEST(Limit, OfBlendPoints) {
  const auto graph = [](std::size_t count) {
    return with_state(R"("blend": {"param": "n", "points": [)" +
                      items(count, R"({{"play": "A", "at": {0}}})") + "]}");
  };
  const Caps caps{64, 2};
  Player player{graph(1024)};
  ASSERT_TRUE(player.set("n", 1022.5));
  player.wait(0.1);
  EXPECT_EQ(player.mix().plays.size(), 2U);
  EXPECT_THAT(problems_of(graph(1025)), is_refused_for("1024 points"));
}

TEST(Limit, OfJoints) {
  const auto load = [](std::size_t joints) {
    Registry registry = built_in_controllers();
    registry.add({"chain", {".chain"}, [](const ImportRequest& request) -> Result<RawAsset> {
                    RawAsset asset{.skins = {{}}};
                    for (int i = 0; std::cmp_less(i, request.bytes.size()); ++i) {
                      asset.joints.push_back({fmt::format("j{}", i), i - 1});
                      asset.skins[0].joints.push_back(i);
                      asset.skins[0].inverse_binds.emplace_back(1);
                    }
                    return asset;
                  }});
    const std::string states = R"("states": [{"name": "a", "controllers": []}])";
    const Files files{{"a.chain", std::string(joints, 'j')},
                      {"layer", '{' + states + '}'},
                      {"main", R"({"assets": ["a.chain"], "graphs": [{"file": "layer", "mask": [)" +
                                   items(joints, "\"j{0}\"") + "]}], " + states + '}'}};
    const auto read = [&](const std::filesystem::path& path, std::size_t /*limit*/) {
      return Result<std::string>{files.at(path.string())};
    };
    return load_graph("main", registry, {read});
  };
  const Caps caps{256, 2};
  EXPECT_EQ(load(32'767).value().asset.joints.size(), 32'767U);
  EXPECT_THAT(to_string(load(32'768).error()), HasSubstr("error[limit]: the skeleton has 32768"));
}

TEST(Limit, OfMotions) {
  const Caps caps{64, 5};
  Player player{one_state};
  for (int i = 0; i < 256; ++i) ASSERT_TRUE(player.add_motion({.loop = true}));
  const std::uint64_t hash = player.hash();
  EXPECT_EQ(player.add_motion({}).error().front().code, "limit");
  EXPECT_EQ(player.hash(), hash);
}

TEST(Limit, OfTheStateBlock) {
  const auto graph = [](int depth) {
    return with_state(
        "\"controllers\": [" +
        nested(R"({"type": "switch", "variable": "b", "cases": {"true": )", "\"A\"", "}}", depth) +
        ']');
  };
  const Caps caps{128, 5};
  const Player player{graph(9)};
  EXPECT_GT(player.graph().block_bytes(), 4U << 20);
  EXPECT_EQ(player.weight("A"), 1);
  for (const int depth : {10, 63}) EXPECT_THAT(problems_of(graph(depth)), is_refused_for("16 MiB"));
}

TEST(Limit, OfTimesAndRatesInFiles) {
  const std::vector<std::pair<std::string, int>> fields{
      {R"("clip": "A", "length": {})", 1'000'000},
      {R"("clip": "A", "transitions": [{{"to": "s0", "duration": {}}}])", 1'000'000},
      {R"("clip": "A", "transitions": [{{"to": "s0", "cost": {}}}])", 1'000'000},
      {R"("controllers": [{{"type": "subgraph", "graph": "o", "target": "s0", "hold": {}}}])",
       1'000'000},
      {R"("controllers": [{{"type": "sequence", "clips": ["A"], "fade": {}}}])", 1'000'000},
      {R"("clip": "A", "speed": {})", 10'000},
      {R"("blend": {{"points": [{{"play": "A", "weight": 1, "speed": {}}}]}})", 10'000}};
  const Caps caps{64, 2};
  for (const auto& [field, most] : fields) {
    const auto problems = [&, &format = field](double value) {
      return problems_of(
          R"("graphs": [{"file": "o"}], )" + with_state(fmt::format(fmt::runtime(format), value)),
          {{"o", one_state}});
    };
    EXPECT_EQ(problems(most), "") << field;
    for (const double value : {most + 0.5, -0.5}) {
      EXPECT_THAT(problems(value), HasSubstr(fmt::format("from 0 to {}", most))) << field;
    }
  }
}

TEST(Limit, OfTimesAndRatesInCallsChangesNothing) {
  using Numbers = std::numeric_limits<double>;
  const Caps caps{64, 2};
  Player player{R"("variables": {"n": 0}, )" + ring(2)};
  const MotionId motion = player.add_motion({.loop = true}).value();
  const std::string before = player.serialize();
  for (const double bad : {Numbers::quiet_NaN(), Numbers::infinity(), -1e-9, 1'000'000.5}) {
    EXPECT_FALSE(player.update(bad));
    EXPECT_FALSE(player.set_speed(bad));
    EXPECT_FALSE(player.teleport("s1", bad));
    EXPECT_FALSE(player.add_motion({.fade = bad}));
    EXPECT_FALSE(player.accelerate_motion(motion, {.speed = bad}));
    EXPECT_FALSE(player.accelerate_motion(motion, {.seconds = bad}));
    EXPECT_EQ(player.request("s1", bad).status, Status::refused);
  }
  EXPECT_FALSE(player.set_speed(10'000.5));
  EXPECT_FALSE(player.set("n", Numbers::quiet_NaN()));
  EXPECT_FALSE(player.set("n", -Numbers::infinity()));
  EXPECT_EQ(player.serialize(), before);
  EXPECT_EQ(player.update(1'000'000), 0);
  EXPECT_TRUE(player.set_speed(10'000));
}

TEST(Limit, OfWorkInOneUpdateGivesBackTheTimeNotUsed) {
  const Caps caps{768, 15};
  Player player{R"("clips": {"A": {"duration": 0.01, "events": [{"name": "e", "at": 0.5}]}}, )" +
                std::string{one_state}};
  EXPECT_NEAR(player.update(1'000'000).value(), 990'000.005, 1e-6);
  EXPECT_EQ(player.events().back().name, "limit");
  EXPECT_EQ(std::ranges::count(player.events(), Event::Kind::point, &Event::kind), 1'000'000);
}

TEST(Limit, OfPlanningInOneUpdateGivesBackTheTimeNotUsed) {
  // Each move of the driven graph has the blocked request planned again, through years of "slow".
  const Files files{{"restless", R"("clips": {"A": {"duration": 0.01}}, "states": [
    {"name": "s", "clip": "A", "transitions": [{"to": "s", "auto": true, "duration": 0}]}])"}};
  const Caps caps{64, 15};
  Player player{R"("clips": {"B": {"duration": 1}}, "variables": {"open": false},
    "graphs": [{"name": "in", "file": "restless"}], "states": [
    {"name": "slow", "clip": "B", "speed": 1e-8, "transitions": [{"to": "gate"}]},
    {"name": "gate", "controllers": [{"type": "subgraph", "graph": "in", "target": "s"}],
     "transitions": [{"to": "goal", "when": "open"}]},
    {"name": "goal", "clip": "B"}])",
                files};
  EXPECT_EQ(player.request("goal").status, Status::blocked);
  const double left = player.update(1'000).value();
  EXPECT_GT(left, 990);
  EXPECT_LT(left, 1'000);
  EXPECT_THAT(player.events().back().text, testing::HasSubstr("steps of planning"));
  EXPECT_EQ(player.update(0.05).value(), 0);
}

TEST(Limit, ALoopShorterThanAMillisecondHoldsStill) {
  const Caps caps{64, 2};
  Player player{R"("clips": {"A": {"duration": 0.0009, "events": [{"name": "e", "at": 0.5}]}}, )" +
                std::string{one_state}};
  player.wait(1'000'000, 1e-6);
  EXPECT_EQ(player.time("A"), 0);
  EXPECT_EQ(player.heard(), "");
}

TEST(Limit, ManyEventsCostNoMoreThanTheirNumber) {
  const std::string clip = R"({"duration": 1, "events": [)" +
                           items(100'000, R"({{"name": "e{0}", "at": {0}e-5}})") + "]}";
  const Caps caps{512, 5};
  Player player{R"("clips": {"A": )" + clip + "}, " + one_state};
  player.wait(1);
  EXPECT_EQ(std::ranges::count(player.log, Event::Kind::point, &Event::kind), 100'001);
}

TEST(Limit, AFloodOfProblemsIsCutShort) {
  const std::string graph =
      with_state(R"("controllers": [{"type": "switch", "variable": "n", "cases": {)" +
                 items(65'000, R"("x{0}": "A")") + "}}]");
  const Caps caps{256, 5};
  EXPECT_THAT(problems_of(graph), testing::EndsWith("too many problems to list\n"));
}

}  // namespace
}  // namespace segue::test
