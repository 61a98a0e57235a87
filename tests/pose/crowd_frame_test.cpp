#include <cmath>

#include <gmock/gmock.h>

#include <segue/graph/signals.hpp>

#include "pose/crowd_scene.hpp"

namespace segue::test {
namespace {

constexpr std::size_t joints = CrowdScene::joints;

template <class Matrix>
void expect_the_poses_of_characters_alone(std::optional<std::size_t> skin) {
  const CrowdScene scene;
  Crowd crowd = scene.crowd(70);
  // A full batch, one with a gap, one of mixed detail, one of less detail, and part of one.
  std::vector<Detail> details(70);
  details[33] = {3};
  std::fill_n(&details[48], 16, Detail{7});
  std::vector<Character> twins;
  for (std::size_t place = 0; place < 70; ++place) {
    twins.emplace_back(scene.graph, place);
    EXPECT_TRUE(crowd.set_detail(crowd.at(place), {.joints = details[place].joints}));
  }
  EXPECT_TRUE(crowd.remove(crowd.at(20)));

  std::vector<Matrix> actual(71 * joints, Matrix{7});
  std::vector<Matrix> expected = actual;
  for (int frame = 0; frame < 4; ++frame) {
    ASSERT_EQ(crowd.update(0.13, {actual, skin}).value(), CrowdTally{.posed = 69});
    for (std::size_t place = 0; place < 70; ++place) {
      if (place == 20) continue;
      twins[place].update(0.13).value();
      const Mix mix = twins[place].mix();
      const std::span own = std::span{expected}.subspan(place * joints, joints);
      ASSERT_EQ(skin ? evaluate_skinning(scene.rig, mix, *skin, own, details[place])
                     : evaluate_pose(scene.rig, mix, own, details[place]),
                PoseStatus::ok);
    }
    ASSERT_TRUE(actual == expected) << "frame " << frame;
  }
}

TEST(Crowd, WritesThePosesOfCharactersAloneInEveryFormat) {
  for (const auto skin : {std::optional<std::size_t>{}, std::optional<std::size_t>{0}}) {
    expect_the_poses_of_characters_alone<glm::mat4>(skin);
    expect_the_poses_of_characters_alone<glm::mat3x4>(skin);
  }
}

struct History {
  std::vector<std::tuple<int, std::size_t, Time, StateId>> entries;  ///< By frame and place.
  std::vector<std::uint64_t> hashes;
  std::vector<glm::mat4> matrices = std::vector(100 * joints, glm::mat4{0});
};

/// The game makes requests on the threads too, and so do the minds as they advance.
History play_on(const ParallelFor& threads) {
  const CrowdScene scene;
  Crowd crowd = scene.crowd(100, threads);
  History history;
  int frame = 0;
  const std::thread::id caller = std::this_thread::get_id();
  for (std::size_t place = 0; place < 100; ++place) {
    EXPECT_TRUE(crowd.set_detail(crowd.at(place), {.every = place < 60 ? 1U : 3U}));
    crowd.find(crowd.at(place))->signals().entered.connect([&, place](const Event& event) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      history.entries.emplace_back(frame, place, event.time, event.state);
      if (history.entries.size() % 50 != 0) return;
      EXPECT_TRUE(crowd.remove(crowd.at((place + 50) % 100)));
      crowd.add(history.entries.size()).value();
    });
  }
  for (; frame < 12; ++frame) {
    threads(25, [&](std::size_t first, std::size_t end) {
      for (; first < end; ++first) {
        crowd.find(crowd.at(4 * first + frame % 4))->request(frame % 3 == 0 ? "x" : "y");
      }
    });
    crowd.update(0.11, {history.matrices}).value();
  }
  for (std::size_t place = 0; place < 100; ++place) {
    history.hashes.push_back(crowd.find(crowd.at(place))->hash());
  }
  return history;
}

TEST(Crowd, GivesTheSameResultsInTheSameOrderOnAnyThreads) {
  const History alone = play_on([](std::size_t count, const RangeJob& job) { job(0, count); });
  EXPECT_GT(alone.entries.size(), 500U);
  const auto when = [](const auto& entry) {
    return std::tuple{std::get<0>(entry), std::get<1>(entry), std::get<2>(entry)};
  };
  EXPECT_TRUE(std::ranges::is_sorted(alone.entries, {}, when));
  for (const std::size_t threads : {2, 5}) {
    const History shared = play_on(on_threads(threads));
    EXPECT_TRUE(shared.entries == alone.entries);
    EXPECT_EQ(shared.hashes, alone.hashes);
    EXPECT_TRUE(shared.matrices == alone.matrices);
  }
}

TEST(Crowd, SpreadsPosesEvenlyOverFramesAfterAFirstOne) {
  Crowd crowd = CrowdScene{}.crowd(64);
  for (std::size_t place = 0; place < 64; ++place)
    EXPECT_TRUE(crowd.set_detail(crowd.at(place), {4}));
  std::vector<glm::mat4> matrices(64 * joints);
  EXPECT_EQ(crowd.update(0.01, {matrices})->posed, 64U);
  std::vector<int> poses(64);
  for (int frame = 0; frame < 8; ++frame) {
    std::ranges::fill(matrices, glm::mat4{0});
    EXPECT_EQ(crowd.update(0.01, {matrices})->posed, 16U);
    for (std::size_t place = 0; place < 64; ++place) {
      const bool is_written = matrices[place * joints][3][3] == 1;
      EXPECT_EQ(crowd.was_posed(crowd.at(place)), is_written);
      poses[place] += is_written ? 1 : 0;
    }
  }
  EXPECT_THAT(poses, testing::Each(2));
}

TEST(Crowd, RunsLogicWithoutPosesAndPosesAtOnceWhenDetailRises) {
  const CrowdScene scene;
  Crowd crowd = scene.crowd(1);
  const CrowdId id = crowd.at(0);
  Character twin{scene.graph, 0};
  std::vector matrices(joints, glm::mat4{0});
  EXPECT_TRUE(crowd.set_detail(id, logic_only));
  EXPECT_EQ(crowd.update(3, {matrices}).value(), CrowdTally{});
  twin.update(3).value();
  EXPECT_EQ(crowd.find(id)->hash(), twin.hash());
  EXPECT_TRUE(matrices == std::vector(joints, glm::mat4{0}));

  for (const CrowdDetail detail : {CrowdDetail{100, 2}, CrowdDetail{100, 5}}) {
    EXPECT_TRUE(crowd.set_detail(id, detail));
    EXPECT_EQ(crowd.pose({matrices})->posed, 1U);
    EXPECT_TRUE(crowd.set_detail(id, detail));
    EXPECT_EQ(crowd.pose({matrices})->posed, 0U);
  }
}

TEST(Crowd, RefusesABadStepOrOutputAndChangesNothing) {
  Crowd crowd = CrowdScene{}.crowd(2);
  EXPECT_TRUE(crowd.find(crowd.at(1))->set_speed(10'000));
  std::vector matrices(2 * joints, glm::mat4{0});
  for (const double seconds : {-1.0, std::nan(""), HUGE_VAL, 101.0}) {
    EXPECT_EQ(code_of(crowd.update(seconds, {matrices})), "out-of-range") << seconds;
  }
  EXPECT_EQ(code_of(crowd.update(1, {std::span{matrices}.subspan(1)})), "short-span");
  EXPECT_EQ(code_of(crowd.update(1, {matrices, 1})), "unknown-skin");
  EXPECT_EQ(crowd.find(crowd.at(0))->now(), Time{});
  EXPECT_TRUE(matrices == std::vector(2 * joints, glm::mat4{0}));
}

TEST(Crowd, PosesTheOthersBesideOneThatDoesNotFitTheRig) {
  Crowd crowd = CrowdScene{}.crowd(16);
  EXPECT_TRUE(
      crowd.find(crowd.at(5))->reload(graph_of(R"("states": [{"name": "a", "clip": "Long"}])")));
  std::vector<glm::mat4> matrices(16 * joints);
  EXPECT_EQ(crowd.update(0.1, {matrices}).value(), (CrowdTally{.posed = 15, .misfits = 1}));
  EXPECT_FALSE(crowd.was_posed(crowd.at(5)));
}

TEST(Crowd, OfNobodyOrWithNoRigNeedsNoOutput) {
  Crowd crowd{CrowdScene{}.graph, Rig{}};
  EXPECT_EQ(crowd.update(1, {}).value(), CrowdTally{});
  const CrowdId id = crowd.add(0).value();
  EXPECT_EQ(crowd.update(1, {}).value(), CrowdTally{});
  EXPECT_EQ(to_seconds(crowd.find(id)->now()), 1);
}

}  // namespace
}  // namespace segue::test
