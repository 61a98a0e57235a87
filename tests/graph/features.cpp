#include "graph/features.hpp"

#include <array>

#include <fmt/core.h>

namespace segue::test {

Graph Feature::load() const {
  const auto file = [](const char* state, const char* transition, const char* graph) {
    return fmt::format(R"({2} "assets": ["a.rig"], "variables": {{"x": 1, "y": 0.5}},
      "clips": {{"Steps": {{"duration": 1, "events": [{{"name": "left", "at": 0}}, {{"name": "right", "at": 0.5}}]}},
                 "Blow": {{"duration": 1, "events": [{{"name": "hits", "at": 0.2, "until": 0.6}}]}}}},
      "states": [{{"name": "a", "loop": true, {0}, "transitions": [{{{1} "to": "b"}}]}},
                 {{"name": "b", "loop": true, {0}, "transitions": [{{{1} "to": "a"}}]}}])",
                       state, transition, graph);
  };
  return graph_of(file(state_fields, transition_fields, graph_fields),
                  {{"inner.json", file(R"("clip": "Ahead")", "", "")}});
}

std::span<const Feature> features() {
  static constexpr std::array all{
      Feature{"clip", R"("clip": "Ahead")"},
      Feature{"events", R"("clip": "Steps")"},
      Feature{"spans", R"("clip": "Blow")"},
      Feature{"window", R"("clip": "Ahead")", R"("window": [0.4, 0.5],)"},
      Feature{"condition", R"("clip": "Ahead")",
              R"("when": "x > 5 && y < 1", "auto": true, "to": "a"}, {)"},
      Feature{"wait_for", R"("clip": "Ahead")", R"("waitFor": "x > 1.5", "estimate": "x",)"},
      Feature{"speed_param", R"("clip": "Ahead", "speedParam": {"param": "x"})"},
      Feature{"loop_range", R"("clip": "Ahead", "loopStart": 0.25)"},
      Feature{"drawn", R"("clip": "Ahead", "length": [1, 2], "startPhase": "random")"},
      Feature{"sequence", R"("clips": ["Ahead", "Aside", "Still"], "order": "random")"},
      Feature{
          "random",
          R"("controllers": [{"type": "random", "options": [{"play": "Ahead"}, {"play": "Aside"}]}])"},
      Feature{
          "switch",
          R"("controllers": [{"type": "switch", "variable": "x", "cases": {"1": "Ahead"}, "default": "Aside"}])"},
      Feature{
          "expressions",
          R"x("blend": {"points": [{"play": "Ahead", "weight": "match(x, 1)"}, {"play": "Aside", "weight": "match(x, 2)"}]})x"},
      Feature{
          "space_1d",
          R"("blend": {"param": "x", "points": [{"play": "Ahead", "at": 0}, {"play": "Aside", "at": 2}]})"},
      Feature{"space_2d",
              R"("blend": {"param": ["x", "y"], "points": [{"play": "Ahead", "at": [0, 0]},
                {"play": "Aside", "at": [3, 0]}, {"play": "Still", "at": [1, 2]}, {"play": "Round", "at": [3, 3]}]})"},
      Feature{
          "damping",
          R"("blend": {"param": "x", "damping": 0.1, "points": [{"play": "Ahead", "at": 0}, {"play": "Aside", "at": 2}]})"},
      Feature{"sync_markers", R"("clip": "Steps", "sync": "markers")"},
      Feature{"enter_at", R"("clip": "Steps", "enterAt": ["left"])"},
      Feature{"inertial", R"("clip": "Ahead", "inertial": true)"},
      Feature{"root_motion", R"("clip": "Ahead", "rootMotion": true)"},
      Feature{"root_yaw", R"("clip": "Round", "rootMotion": true, "rootYaw": true)"},
      Feature{
          "groups",
          R"("controllers": ["Still"], "states": [{"name": "in", "clip": "Ahead", "loop": true}])"},
      Feature{"layer", R"("clip": "Ahead")", "",
              R"("graphs": [{"file": "inner.json", "weight": "x / 2"}],)"},
      Feature{"drive", R"("controllers": [{"type": "subgraph", "graph": "inner", "target": "b"}])",
              "", R"("graphs": [{"file": "inner.json"}],)"}};
  return all;
}

void play_frame(Character& character, std::size_t frame, bool busy) {
  if (busy) {
    character.set(VariableId{0}, 1 + static_cast<double>(frame % 64) / 64);
    if (frame % 120 == 0) character.request(frame % 240 == 0 ? "b" : "a");
  }
  character.update(1.0 / 60);
  static_cast<void>(character.mix());
}

}  // namespace segue::test
