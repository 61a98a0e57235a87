#include <set>

#include <gtest/gtest.h>

#include "folders.hpp"
#include "graph/graphs.hpp"

namespace segue::test {
namespace {

constexpr const char* before_edit =
    R"("variables": {"n": 0, "t": "x", "gone": 0}, "defaults": {"duration": 0.4}, "states": [
  {"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b"}]},
  {"name": "b", "clip": "B", "loop": true, "transitions": [{"to": "c"}]}, {"name": "c", "clip": "C"}])";

constexpr const char* after_edit = R"("variables": {"new": 5, "t": "x", "n": 0}, "states": [
  {"name": "c", "clip": "C"}, {"name": "via", "clip": "D", "loop": true, "transitions": [{"to": "c"}]},
  {"name": "b", "clip": "Long", "loop": true, "transitions": [{"to": "via"}]}, {"name": "a", "clip": "A", "loop": true}])";

void get_under_way(Player& player) {
  player.set("n", 3);
  player.set("t", "the game's own");
  player.request("c");
  player.wait(0.1);
}

void expect_carried_over(Player& player) {
  EXPECT_EQ(player.state(), "b");
  EXPECT_NEAR(player.time("Long"), 0.2, 1e-6);
  EXPECT_NEAR(player.weight("Long"), 0.25, 1e-6);
  EXPECT_EQ(player.get("n"), Value{3.0});
  EXPECT_EQ(player.get("new"), Value{5.0});
  EXPECT_EQ(player.get("t"), Value{"the game's own"});
  EXPECT_EQ(player.route(player.plan("c")), "via c");
  player.log.clear();
  player.wait(1);
  EXPECT_EQ(player.heard({Event::Kind::entered, Event::Kind::request_ended}),
            "via@0.4 c@0.6 c:arrived@0.8");
}

TEST(Reload, KeepsStatePhaseBlendVariablesAndRequestByName) {
  Player player{before_edit};
  get_under_way(player);
  ASSERT_TRUE(player.reload(graph_of(after_edit)));
  expect_carried_over(player);
}

TEST(Reload, StartsOverAndFailsTheRequestIfTheirStatesAreGone) {
  Player player{before_edit};
  get_under_way(player);
  ASSERT_TRUE(player.reload(graph_of(R"("states": [{"name": "z", "clip": "A"}])")));
  EXPECT_EQ(player.state(), "z");
  EXPECT_EQ(player.status(), Status::failed);
}

TEST(Reload, FailsTheRequestOfAGraphThatIsGone) {
  Player player{R"("graphs": [{"file": "side"}], )" + std::string{before_edit},
                {{"side", before_edit}}};
  ASSERT_EQ(player.request("side:c").status, Status::planned);
  ASSERT_TRUE(player.reload(graph_of(before_edit)));
  player.wait(0);
  std::erase_if(player.log, [](const Event& e) { return e.kind != Event::Kind::request_ended; });
  ASSERT_EQ(player.log.size(), 1U);
  EXPECT_EQ(player.log[0].status, Status::failed);
  EXPECT_EQ(player.log[0].name, "side:c");
  EXPECT_EQ(player.status(), Status::none);
}

TEST(Reload, NamesTheTargetOfARequestThatHadJustEndedInAGraphThatIsGone) {
  Player player{R"("graphs": [{"file": "side"}], )" + std::string{before_edit},
                {{"side", before_edit}}};
  ASSERT_EQ(player.request("side:c").status, Status::planned);
  ASSERT_TRUE(player.cancel(GraphId{1}));
  ASSERT_TRUE(player.reload(graph_of(before_edit)));
  player.wait(0);
  const auto end = std::ranges::find(player.log, Status::cancelled, &Event::status);
  ASSERT_NE(end, player.log.end());
  EXPECT_EQ(end->name, "side:c");
}

TEST(Reload, OfTheSameFilesChangesNothing) {
  Player player{before_edit};
  get_under_way(player);
  const std::uint64_t hash = player.hash();
  ASSERT_TRUE(player.reload(graph_of(before_edit)));
  EXPECT_EQ(player.hash(), hash);
}

TEST(Snapshot, OpensWholeInTheSameGraphSavedWithOtherSpacingAndComments) {
  const auto fields = [](const std::string& gap) {
    return R"("states": [{"name": "a", "loop": true, "controllers": [{"type": "random", "options":)" +
           gap + R"([{"play": "A"}, {"play": "B"}, {"play": "C"}]}]}])";
  };
  Player player{fields("")};
  player.wait(0.3);
  Player other{fields("\r\n\t// Any of three.\r\n")};
  ASSERT_TRUE(other.deserialize(player.serialize()));
  EXPECT_EQ(other.hash(), player.hash());
}

TEST(Snapshot, CanBeStoredJustAfterAnEditedGraphIsLoaded) {
  const std::string shut =
      R"("states": [{"name": "a", "clip": "A", "transitions": [{"to": "b", "when": false}]},
    {"name": "b", "clip": "B"}])";
  Player player{shut};
  ASSERT_EQ(player.request("b").status, Status::blocked);
  ASSERT_TRUE(player.reload(graph_of(R"("variables": {"new": 0}, )" + shut)));
  ASSERT_TRUE(player.deserialize(player.serialize()));
  EXPECT_EQ(player.status(), Status::blocked);
}

TEST(Snapshot, OfAnEditedGraphIsCarriedOverByNames) {
  Snapshot snapshot;
  std::string bytes;
  {
    Player player{before_edit};
    get_under_way(player);
    player.save(snapshot);
    bytes = player.serialize();
  }
  Player restored{after_edit};
  ASSERT_TRUE(restored.restore(snapshot));
  expect_carried_over(restored);
  Player read{after_edit};
  ASSERT_TRUE(read.deserialize(bytes));
  expect_carried_over(read);
}

TEST(Snapshot, ThatIsDamagedIsRefusedAndChangesNothing) {
  Player player{before_edit};
  const std::string bytes = player.serialize();
  get_under_way(player);
  const std::uint64_t hash = player.hash();
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] ^= 1;
    ASSERT_FALSE(player.deserialize(damaged)) << i;
    ASSERT_FALSE(player.deserialize(bytes.substr(0, i))) << i;
  }
  EXPECT_FALSE(player.restore(Snapshot{}));
  EXPECT_EQ(player.hash(), hash);
}

TEST(Snapshot, OfVersionOneStillOpensWhole) {
  Player player{R"("assets": ["a.rig"], "variables": {"t": "x"},
    "clips": {"Ahead": {"events": [{"name": "stride", "at": 0.1, "until": 0.6}]}}, "states": [
    {"name": "a", "loop": true, "rootMotion": true, "transitions": [{"to": "b", "duration": 0.4}],
     "controllers": [{"type": "random", "options": [{"play": "Aside"}, {"play": "Round"}]}]},
    {"name": "b", "clip": "Ahead", "rootMotion": true, "transitions": [{"to": "c"}]}, {"name": "c", "clip": "Still"}])"};
  ASSERT_TRUE(player.deserialize(
      read_file(source_folder() / "tests/graph/version_1.snapshot", max_text_bytes).value()));
  EXPECT_EQ(player.get("t"), Value{"mine"});
  EXPECT_NEAR(player.weight("Ahead"), 0.5, 1e-6);
  EXPECT_NEAR(player.time("Still"), 0.2, 1e-6) << "a motion";
  player.wait(1);
  EXPECT_EQ(player.heard({Event::Kind::span_end, Event::Kind::request_ended}),
            "/stride@0.6 c:arrived@1");
}

TEST(Hash, DiffersWithAnyInput) {
  Player player{before_edit};
  std::set<std::uint64_t> hashes{player.hash()};
  player.set("n", 1);
  hashes.insert(player.hash());
  player.request("c");
  hashes.insert(player.hash());
  player.wait(0);
  hashes.insert(player.hash());
  player.wait(1e-6);
  hashes.insert(player.hash());
  EXPECT_EQ(hashes.size(), 5U);
}

}  // namespace
}  // namespace segue::test
