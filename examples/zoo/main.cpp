// Five seconds at a zoo with 10,000 visitors. Those who have greeted a friend go home, and others
// come in. Usage: zoo GRAPH_FILE

#include <cstdio>
#include <cstdlib>

#include <segue/graph/signals.hpp>
#include <segue/plugins/tbb.hpp>
#include <segue/segue.hpp>

namespace {

constexpr std::size_t visitors = 10'000;
constexpr int fps = 30;

template <class T>
T or_exit(segue::Result<T> result) {
  if (result) return *std::move(result);
  std::fputs(to_string(result.error()).c_str(), stderr);
  std::_Exit(1);
}

/// Here, the higher the place, the further from the camera.
segue::CrowdDetail detail_at(std::size_t place) {
  if (place < 800) return {};
  if (place < 4000) return {.every = 4, .joints = 12};
  return segue::logic_only;
}

struct Zoo {
  segue::Crowd crowd;
  segue::StateId greet;
  std::uint64_t admitted = 0;

  void admit() {
    const segue::CrowdId id = or_exit(crowd.add(/*seed=*/admitted++));
    crowd.set_detail(id, detail_at(id.place));
  }

  void meet_friend(segue::CrowdId id) {
    segue::Character& visitor = *crowd.find(id);
    visitor.request(greet);
    visitor.signals().arrived.connect([this, id](const segue::Event& event) {
      if (event.state == greet) crowd.remove(id);
    });
  }
};

}  // namespace

int main(int argc, char** argv) {
  const segue::Actor visitor = or_exit(segue::load(argc > 1 ? argv[1] : "visitor.graph.json"));
  Zoo zoo{{visitor.graph, visitor.rig, segue::tbb_parallel_for()},
          or_exit(visitor.graph.find_state("greet"))};
  std::vector<glm::mat3x4> matrices(visitors * visitor.rig.skins()[0].joints.size());

  std::size_t poses = 0;
  for (std::size_t frame = 0; frame < 5 * std::size_t{fps}; ++frame) {
    while (zoo.crowd.size() < visitors) zoo.admit();
    zoo.meet_friend(zoo.crowd.at(frame * 61 % visitors));
    poses += or_exit(zoo.crowd.update(1.0 / fps, {.matrices = matrices, .skin = 0})).posed;
    // A game would now draw `matrices`.
  }
  std::printf("%zu poses of %zu places; %zu visitors went home\n", poses, zoo.crowd.places(),
              static_cast<std::size_t>(zoo.admitted) - zoo.crowd.size());
}
