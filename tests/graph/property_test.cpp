// Properties of random graphs that use every feature together. SEGUE_SEEDS runs more of them.

#include <cstdlib>
#include <cstring>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "graph/random_graphs.hpp"

namespace segue::test {
namespace {

template <class Check>
void for_random_graphs(Check check) {
  const char* wanted = std::getenv("SEGUE_SEEDS");
  const int seeds = wanted == nullptr ? 250 : std::atoi(wanted);
  for (int seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    Dice dice{static_cast<unsigned>(seed)};
    const RandomGraph written{dice};
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, written.text()));
    EXPECT_NO_THROW(check(written.load(), dice));
  }
}

double random_wait(Dice& dice) { return dice.one_in(5) ? 0 : dice.below(12) * 0.07; }

std::string described(const Event& e) {
  return fmt::format("{} kind {} graph {} state {} {} {} {}\n", e.time.count(),
                     static_cast<int>(e.kind), index(e.graph), index(e.state), e.name, e.leaving,
                     to_string(e.status));
}

/// Plays a random script, and writes down all that the game can see but root travel.
std::string trace(Player& player, Dice dice, double fps, int calls = 25) {
  std::string text;
  for (int call = 0; call < calls; ++call) {
    RandomGraph::disturb(dice, player);
    player.log.clear();
    player.wait(random_wait(dice), fps);
    for (const Event& event : player.log) text += described(event);
    for (const Play& play : player.mix().plays) {
      text += fmt::format("{} {} {}\n", index(play.clip), play.time, play.weight);
    }
    text += fmt::format("hash {}\n", player.hash());
  }
  return text;
}

/// When the pending request of `graph` arrives if the character is left alone, or -1.
double arrival(Character& character, GraphId graph, double within) {
  const Time start = character.now();
  Status ended = Status::none;
  const std::size_t earlier = character.pending_events().size();
  std::size_t seen = 0;
  character.update(within, [&](const Event& event) {
    if (seen++ >= earlier && event.kind == Event::Kind::request_ended && event.graph == graph) {
      ended = event.status;
    }
    return ended != Status::none;
  });
  return ended == Status::arrived ? to_seconds(character.now() - start) : -1;
}

TEST(Property, AnExactEtaComesTrue) {
  int checked = 0;
  int across_graphs = 0;
  for_random_graphs([&](const Graph& graph, Dice& dice) {
    Character character{graph, 1};
    std::string script;
    character.record(&script);
    Snapshot snapshot;
    for (int call = 0; call < 25; ++call) {
      RandomGraph::disturb(dice, character);
      if (!dice.one_in(3)) character.update(random_wait(dice));
      const StateId pending = character.target();
      const StateId target =
          pending != StateId::none && dice.one_in(2) ? pending : random_target(dice, graph);
      const Plan plan = character.plan(target);
      if (!plan.exact || graph.state(target).graph != GraphId::root) continue;

      character.save(snapshot);
      Character copy{graph};
      ASSERT_TRUE(copy.restore(snapshot));
      ASSERT_EQ(copy.request(target).eta, plan.eta);
      ASSERT_EQ(arrival(copy, GraphId::root, plan.eta + 5), plan.eta)
          << script << graph.state(target).name;
      ++checked;
      across_graphs += graph.state(target).drives.empty() || plan.hops.empty() ? 0 : 1;
    }
  });
  EXPECT_GT(checked, 1000);
  EXPECT_GT(across_graphs, 50);
}

TEST(Property, ARequestDoesNotStayBlockedWhileAWayIsOpen) {
  int blocked = 0;
  for_random_graphs([&](const Graph& graph, Dice& dice) {
    Player player{graph};
    for (int call = 0; call < 15; ++call) {
      RandomGraph::disturb(dice, player);
      int open_for = 0;
      for (int step = 0; step < 12; ++step) {
        player.wait(0.1);
        if (player.status() != Status::blocked) break;
        ++blocked;
        const bool moved =
            std::ranges::count(player.events(), Event::Kind::transition, &Event::kind) > 0;
        open_for = !moved && player.plan(player.target()).exact ? open_for + 1 : 0;
        ASSERT_LT(open_for, 2);
      }
    }
  });
  EXPECT_GT(blocked, 200);
}

TEST(Property, TracesAgreeAcrossFrameRates) {
  for_random_graphs([](const Graph& graph, Dice& dice) {
    Player slow{graph, 5};
    const std::string expected = trace(slow, dice, 1);
    for (const double fps : {7.0, 59.94, 144.0}) {
      Player fast{graph, 5};
      ASSERT_EQ(trace(fast, dice, fps), expected) << fps << " fps";
      ASSERT_LT(glm::distance(fast.root_total().translation, slow.root_total().translation), 5e-4)
          << fps;
      ASSERT_NEAR(fast.root_total().yaw, slow.root_total().yaw, 1e-4);
    }
  });
}

TEST(Property, LookingChangesNothing) {
  for_random_graphs([](const Graph& graph, Dice& dice) {
    Player left_alone{graph};
    Player watched{graph};
    for (int call = 0; call < 20; ++call) {
      Dice same = dice;
      RandomGraph::disturb(dice, left_alone);
      RandomGraph::disturb(same, watched);
      static_cast<void>(std::tuple{watched.plan(random_target(dice, graph)), watched.status(),
                                   watched.exits(), watched.mix(), watched.serialize()});
      ASSERT_EQ(trace(watched, dice, 3, 1), trace(left_alone, dice, 3, 1));
      dice.below(2);
    }
  });
}

TEST(Property, WeightsSumToOneAndOnlyCutsMakeThemJump) {
  for_random_graphs([](const Graph& graph, Dice& dice) {
    Character character{graph};
    const auto weights = [&] {
      std::map<StateId, double> sums;
      for (const auto& [state, weight] : character.activations()) sums[state] += weight;
      return sums;
    };
    for (int call = 0; call < 40; ++call) {
      const std::size_t live = character.activations().size();
      std::map<StateId, double> before = weights();
      character.request(random_target(dice, graph));
      character.update(0);
      const auto is_cut = [&](const Event& event) {
        return event.kind == Event::Kind::transition &&
               (graph.state(event.state).inertial ||
                graph.transition(event.transition).duration == Time{});
      };
      const bool may_jump = live > 5 || std::ranges::any_of(character.events(), is_cut);
      double total = 0;
      for (const auto& [state, weight] : weights()) {
        total += weight;
        ASSERT_TRUE(may_jump || std::abs(weight - before[state]) < 1e-6);
      }
      ASSERT_NEAR(total, 1, 1e-5);
      character.update(dice.below(5) * 0.02);
    }
  });
}

TEST(Property, EverySpanAndRequestEndsOnce) {
  int spans = 0;
  for_random_graphs([&](const Graph& graph, Dice& dice) {
    Player player{graph};
    int accepted = 0;
    for (int call = 0; call < 30; ++call) {
      const StateId before = player.target();
      RandomGraph::disturb(dice, player);
      accepted += player.target() != before && player.target() != StateId::none ? 1 : 0;
      player.wait(random_wait(dice));
    }
    player.reset();
    std::ranges::copy_if(player.pending_events(), std::back_inserter(player.log),
                         [](const Event& event) { return event.kind != Event::Kind::span_start; });

    std::map<std::pair<std::string_view, StateId>, int> open;
    for (const Event& event : player.log) {
      if (event.kind == Event::Kind::request_ended && event.graph == GraphId::root) --accepted;
      if (event.kind == Event::Kind::span_start) spans += ++open[{event.name, event.state}];
      const bool ends = event.kind == Event::Kind::span_end;
      ASSERT_TRUE(!ends || (open[{event.name, event.state}]--) > 0);
      const auto is_open = [&](const auto& entry) {
        return entry.first.second == event.state && entry.second > 0;
      };
      ASSERT_FALSE(event.kind == Event::Kind::left && std::ranges::any_of(open, is_open));
    }
    for (const auto& [span, count] : open) ASSERT_EQ(count, 0) << span.first;
    ASSERT_EQ(accepted, 0);
  });
  EXPECT_GT(spans, 200);
}

TEST(Property, ARestoredCharacterGoesOnBitForBit) {
  for_random_graphs([](const Graph& graph, Dice& dice) {
    Player original{graph, 9};
    original.add_motion({.clip = *graph.find_clip("Round"), .loop = dice.one_in(2)}).value();
    trace(original, dice, 13, 1 + dice.below(12));
    Snapshot snapshot;
    original.save(snapshot);
    Player restored{graph};
    Player read{graph};
    ASSERT_TRUE(restored.restore(snapshot));
    ASSERT_TRUE(read.deserialize(original.serialize()));

    const std::string expected = trace(original, dice, 13);
    for (Player* copy : {&restored, &read}) {
      ASSERT_EQ(trace(*copy, dice, 13), expected);
      ASSERT_EQ(copy->root_total().translation, original.root_total().translation);
    }
  });
}

TEST(Property, EveryStateThatACharacterComesToCanBeStored) {
  for_random_graphs([](const Graph& graph, Dice& dice) {
    Character character{graph};
    Character copy{graph};
    for (int call = 0; call < 30; ++call) {
      RandomGraph::disturb(dice, character);
      if (dice.one_in(2)) character.update(random_wait(dice));
      const std::string bytes = character.serialize();
      ASSERT_TRUE(copy.deserialize(bytes)) << call;
      ASSERT_EQ(copy.hash(), character.hash());
      ASSERT_EQ(copy.serialize(), bytes);
    }
  });
}

/// Changes one byte of a stored snapshot, and makes its checksum right again.
std::string forged(std::string bytes, Dice& dice) {
  constexpr std::size_t body = 32;
  char& byte = bytes[body + dice.below(bytes.size() - body)];
  byte = static_cast<char>(dice.one_in(2) ? byte + 1 : dice.below(256));
  const std::uint64_t checksum = hash_text(std::string_view{bytes}.substr(body));
  std::memcpy(&bytes[body - sizeof checksum], &checksum, sizeof checksum);
  return bytes;
}

TEST(Property, AForgedSnapshotIsRefusedOrPlaysHarmlessly) {
  std::array<int, 2> outcomes{};
  for_random_graphs([&](const Graph& graph, Dice& dice) {
    Player original{graph};
    original.add_motion({.clip = *graph.find_clip("Round"), .loop = true}).value();
    trace(original, dice, 13, 1 + dice.below(8));
    const std::string bytes = original.serialize();
    for (int forgery = 0; forgery < 30; ++forgery) {
      Character character{graph};
      const std::uint64_t hash = character.hash();
      const bool is_taken = character.deserialize(forged(bytes, dice)).has_value();
      ++outcomes.at(is_taken ? 1 : 0);
      ASSERT_TRUE(is_taken || character.hash() == hash);
      for (int call = 0; is_taken && call < 3; ++call) {
        ASSERT_TRUE(character.update(call * 1e-6));
        for (const Play& play : character.mix().plays) {
          ASSERT_TRUE(play.time >= 0 && std::isfinite(play.time + play.weight));
        }
        ASSERT_EQ(character.activations().back().state, character.current());
        RandomGraph::disturb(dice, character);
      }
    }
  });
  EXPECT_GT(std::ranges::min(outcomes), 500);
}

TEST(Property, AnEventFiresOnceForEachCrossing) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    // In whole numbers: the clip lasts 1 s, phases are twentieths, and speeds are halves.
    Dice dice{seed};
    const int start = dice.below(10);
    const int end = 20 - dice.below(10);
    const int at = dice.below(21);
    Player player{fmt::format(
        R"("clips": {{"A": {{"duration": 1, "events": [{{"name": "e", "at": {}}}]}}}}, "variables": {{"v": 1}},
           "states": [{{"name": "a", "clip": "A", "loop": true, "loopStart": {}, "loopEnd": {},
                        "speedParam": {{"param": "v", "scale": 0.5}}}}])",
        at / 20.0, start / 20.0, end / 20.0)};
    int position = 0;
    for (int call = 0; call < 30; ++call) {
      const int speed = dice.below(8);
      const int tenths = dice.below(15);
      ASSERT_TRUE(player.set("v", speed));
      player.wait(tenths / 10.0, 1 + dice.below(100));
      position += speed * tenths;
      const int laps = at >= start ? (position - at) / (end - start) : 0;
      const int crossings = at > end || position < at ? 0 : 1 + laps;
      ASSERT_EQ(std::ranges::count(player.log, Event::Kind::point, &Event::kind), crossings)
          << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace segue::test
