#include <stdexcept>

#include <gmock/gmock.h>

#include <segue/graph/signals.hpp>

#include "pose/crowd_scene.hpp"

namespace segue::test {
namespace {

TEST(Crowd, GivesTheLowestFreePlaceToANewIdAndForgetsTheOld) {
  Crowd crowd = CrowdScene{}.crowd(40);
  const CrowdId old = crowd.at(3);
  for (const std::size_t place : {38, 3, 20, 39}) EXPECT_TRUE(crowd.remove(crowd.at(place)));
  EXPECT_EQ(crowd.size(), 36U);
  EXPECT_EQ(crowd.places(), 38U);
  for (const std::size_t place : {3, 20, 38}) EXPECT_EQ(crowd.add(0)->place, place);

  for (const CrowdId id : {old, CrowdId{}, CrowdId{1000, 1}}) {
    EXPECT_EQ(crowd.find(id), nullptr);
    EXPECT_FALSE(crowd.was_posed(id));
    EXPECT_EQ(code_of(crowd.remove(id)), "unknown-character");
    EXPECT_EQ(code_of(crowd.set_detail(id, logic_only)), "unknown-character");
  }
  EXPECT_EQ(crowd.size(), 39U);
}

TEST(Crowd, KeepsACharacterWhereItIsAsItGrowsOrMoves) {
  Crowd crowd = CrowdScene{}.crowd(1);
  const CrowdId id = crowd.at(0);
  const Character* character = crowd.find(id);
  while (crowd.size() < 100) crowd.add(0).value();
  const Crowd moved = std::move(crowd);
  EXPECT_EQ(moved.find(id), character);
}

TEST(Crowd, LetsSlotsAddAndRemoveAnyoneButNotUpdate) {
  Crowd crowd = CrowdScene{}.crowd(16);
  std::vector<std::size_t> heard;
  for (std::size_t place = 0; place < 3; ++place) {
    crowd.find(crowd.at(place))->signals().entered.connect([&, place](const Event& /*event*/) {
      heard.push_back(place);
      if (heard.size() > 1) return;
      EXPECT_EQ(code_of(crowd.update(1)), "nested-update");
      EXPECT_TRUE(crowd.remove(crowd.at(0)));
      EXPECT_TRUE(crowd.remove(crowd.at(1)));
      EXPECT_EQ(crowd.add(0)->place, 1U);
      EXPECT_EQ(crowd.add(0)->place, 16U);  // Place 0 is in use until its slots are done.
    });
  }
  std::vector<glm::mat4> matrices(16 * CrowdScene::joints);
  crowd.update(2, {matrices}).value();
  EXPECT_GT(std::ranges::count(heard, 0), 1);
  EXPECT_EQ(std::ranges::count(heard, 1), 0);
  EXPECT_GT(std::ranges::count(heard, 2), 1);
  EXPECT_FALSE(crowd.was_posed(crowd.at(1)));
  EXPECT_EQ(crowd.find(crowd.at(16))->now(), Time{});
  EXPECT_EQ(crowd.add(0)->place, 0U);
}

TEST(Crowd, CarriesOnAfterASlotThrows) {
  Crowd crowd = CrowdScene{}.crowd(1);
  crowd.find(crowd.at(0))->signals().entered.connect([&](const Event& /*event*/) {
    EXPECT_TRUE(crowd.remove(crowd.at(0)));
    throw std::runtime_error{"the game's"};
  });
  EXPECT_THROW(crowd.update(2), std::runtime_error);
  EXPECT_EQ(crowd.add(0)->place, 0U);
  EXPECT_TRUE(crowd.update(2));
}

TEST(Crowd, RefusesChangesWhileItsCharactersAdvance) {
  const CrowdScene scene;
  std::vector<std::string> codes;
  Crowd crowd = scene.crowd(17, [&](std::size_t count, const RangeJob& job) {
    job(0, count);
    codes = {code_of(crowd.add(0)), code_of(crowd.remove(crowd.at(0))),
             code_of(crowd.set_detail(crowd.at(0), {})),
             code_of(crowd.reload(scene.graph, scene.rig))};
  });
  crowd.update(0.1).value();
  EXPECT_EQ(codes, std::vector<std::string>(4, "crowd-busy"));
  EXPECT_EQ(crowd.size(), 17U);
}

TEST(Crowd, DoesNotGrowAsCharactersComeAndGoOrReload) {
  const CrowdScene scene;
  Crowd crowd = scene.crowd(20);
  const auto live_a_while = [&] {
    for (std::size_t place = 0; place < 20; ++place) {
      EXPECT_TRUE(crowd.remove(crowd.at(place)));
      crowd.add(place).value();
    }
    crowd.update(0.5).value();
    EXPECT_TRUE(crowd.reload(scene.graph, scene.rig));
    return crowd.bytes();
  };
  const std::size_t bytes = live_a_while();
  EXPECT_GT(bytes, 20 * scene.graph.block_bytes());
  for (int round = 0; round < 4; ++round) EXPECT_EQ(live_a_while(), bytes);
}

TEST(Crowd, ReloadsAllItsCharactersAndThoseToCome) {
  Crowd crowd = CrowdScene{}.crowd(1);
  EXPECT_TRUE(crowd.reload(graph_of(R"("states": [{"name": "only", "controllers": []}])"), Rig{}));
  crowd.add(0).value();
  EXPECT_TRUE(crowd.update(1, {}));
  for (const std::size_t place : {0, 1}) {
    const Character& character = *crowd.find(crowd.at(place));
    EXPECT_EQ(character.graph().state(character.current()).name, "only");
  }
}

}  // namespace
}  // namespace segue::test
