// Sends the visitor to the bench and then to greet a friend. Usage: visitor GRAPH_FILE

#include <cstdio>

#include <segue/graph/signals.hpp>
#include <segue/segue.hpp>

int main(int argc, char** argv) {
  const auto visitor = segue::load(argc > 1 ? argv[1] : "visitor.graph.json");
  if (!visitor) {
    std::fputs(to_string(visitor.error()).c_str(), stderr);
    return 1;
  }
  const segue::Graph& graph = visitor->graph;
  segue::Character anna{graph, /*seed=*/7};
  anna.signals().arrived.connect([&](const segue::Event& event) {
    if (event.graph != segue::GraphId::root) return;  // The body arrives in its own states too.
    std::printf("arrived in %s at %.2f s\n", graph.state(event.state).name.c_str(),
                segue::to_seconds(event.time));
  });

  std::vector<glm::mat4> pose(visitor->rig.joint_count());
  const std::size_t head = visitor->rig.find_joint("head").value_or(0);
  for (const char* target : {"bench/rest", "greet"}) {
    const segue::Plan plan = anna.request(target);
    if (plan.status != segue::Status::planned) {
      std::fprintf(stderr, "%s: %s\n", target, explain(graph, plan).c_str());
      return 1;
    }
    std::printf("%s is due at %.2f s\n", target, segue::to_seconds(anna.now()) + plan.eta);

    while (anna.status() == segue::Status::planned) {  // The game's loop.
      anna.update(1.0 / 60);
      segue::evaluate_pose(visitor->rig, anna.mix(), pose);
    }
    std::printf("her head is %.1f m up\n", pose[head][3].y);
  }
}
