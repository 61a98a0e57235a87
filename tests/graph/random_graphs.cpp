#include "graph/random_graphs.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>

namespace segue::test {
namespace {

constexpr std::string_view declarations = R"("assets": ["a.rig"],
"clips": {
  "Ahead": {"events": [{"name": "left", "at": 0}, {"name": "right", "at": 0.5}]},
  "Aside": {"events": [{"name": "right", "at": 0.2}, {"name": "left", "at": 0.9}]},
  "Round": {"events": [{"name": "blow", "at": 0.3, "until": 0.6}, {"name": "end", "at": 1}]},
  "Flat": {"duration": 0.7, "events": [{"name": "guard", "at": 0.8, "until": 0.1}]},
  "Pose": {"duration": 0}},
"variables": {"x": 1, "y": 0, "on": true, "prop": "a"}, "triggers": {"hit": 0.25, "tap": 0},
)";

void must(const Result<void>& result) {
  if (!result) throw std::runtime_error{to_string(result.error())};
}

class Writer {
 public:
  /// `driven` are the states of the graph that this one can drive.
  Writer(Dice& dice, std::vector<std::string> driven) : dice_{dice}, driven_{std::move(driven)} {
    const int count = 3 + dice.below(4);
    grouped_ = count > 3 && dice.one_in(2) ? count - 2 : count;
    for (int i = 0; i < count; ++i) {
      names.push_back(fmt::format("{}s{}", i < grouped_ ? "" : "g/", i));
    }
    if (grouped_ < count) names.emplace_back("g");
    count_ = count;
  }

  std::string fields(const std::string& inner_file) {
    std::string text{declarations};
    if (!driven_.empty()) {
      text += fmt::format(R"("graphs": [{{"name": "in", "file": "{}"}}],)", inner_file);
    }
    text += "\"states\": [\n";
    for (int i = 0; i < count_; ++i) {
      if (i == grouped_) {
        // One draw a statement: compilers differ in the order in which they evaluate operands.
        text += R"({"name": "g", "transitions": [)" + transitions(dice_.below(2), "") + "], ";
        text += maybe(3, [&] { return "\"controllers\": [" + controller(1) + "], "; });
        text += "\"states\": [\n";
      }
      text += state(i) + ",\n";
    }
    text += grouped_ < count_ ? "]}]" : "]";
    return text + ", \"transitions\": [" + transitions(dice_.below(2), R"("from": "*", )") + "]";
  }

  std::vector<std::string> names;

 private:
  template <class Write>
  std::string maybe(std::size_t one_in, Write write) {
    return dice_.one_in(one_in) ? std::string{write()} : "";
  }

  std::string field(std::size_t one_in, const char* name, const std::vector<std::string>& values) {
    return maybe(one_in, [&] { return fmt::format("\"{}\": {}, ", name, dice_.pick(values)); });
  }

  std::string clip() {
    return dice_.pick(
        {"\"Still\"", "\"Ahead\"", "\"Aside\"", "\"Round\"", "\"Flat\"", "\"Ahead\"", "\"Pose\""});
  }

  std::string drive() {
    std::string text = R"({"type": "subgraph", "graph": "in", )";
    text += field(2, "hold", {"0.5", "1.3", "\"end\"", "\"end\"", "[0.2, 1]"});
    return text + R"("target": ")" + dice_.pick(driven_) + "\"}";
  }

  std::string controller(int depth) {
    if (!driven_.empty() && !dice_.one_in(depth == 0 ? 4 : 2)) return drive();
    if (depth > 1 || dice_.one_in(2)) return clip();
    const std::array<std::string, 3> inner{controller(depth + 1), controller(depth + 1),
                                           controller(depth + 1)};
    const auto with = [&](const char* format) {
      return fmt::format(fmt::runtime(format), inner[0], inner[1], inner[2]);
    };
    switch (dice_.below(6)) {
      case 0:
        return with(
            R"({{"type": "random", "options": [{{"play": {}}}, {{"chance": 2, "play": {}}}]}})");
      case 1:
        return with(R"({{"type": "switch", "variable": "prop", "cases": {{"a": {}, "b": {}}}}})");
      case 2:
        return with(
            R"x({{"type": "blend", "points": [{{"play": {}, "weight": "match(x, 1)"}}, {{"play": {}, "weight": "y"}}]}})x");
      case 3:
        return with(
            R"({{"type": "blend", "param": ["x", "y"], "points": [{{"play": {}, "at": [0, 0]}},
                        {{"play": {}, "at": [2, 0], "speed": 1.5}}, {{"play": {}, "at": [1, 1], "sync": false}}]}})");
      case 4:
        return R"({"type": "clip", "clip": "Flat", "phase": "y"})";
      default:
        std::string text = R"({"type": "sequence", )" + field(3, "order", {"\"random\""});
        for (const char* before : {"\"clips\": [", ", ", ", "}) text += before + clip();
        return text + "]}";
    }
  }

  std::string state(int i) {
    std::string text = fmt::format(R"({{"name": "s{}", )", i);
    const bool loops = driven_.empty() ? dice_.one_in(2) : dice_.one_in(5);
    if (loops && dice_.one_in(6)) {
      text += R"("loopStart": 0.25, "loopEnd": 0.75, "clip": )" + clip() + ", ";
    } else {
      text += "\"controllers\": [" + controller(0) + "], ";
    }
    text += loops ? "\"loop\": true, "
                  : field(3, "once", {"{}", R"({"then": "s0"})", R"({"then": "s1"})"});
    text += field(10, "length", {"0.6", "[0.3, 0.9]"});
    text += field(10, "startPhase", {"0.5", "\"random\""});
    text += field(6, "speed", {"2", "0.7", "0.7", "0"});
    text += field(8, "speedParam", {R"({"param": "x", "scale": 0.9})"});
    text += field(4, "sync", {"\"phase\"", "\"markers\"", "\"mirror\""});
    text += field(6, "inertial", {"true"});
    text += field(8, "enterAt", {"[\"left\"]", R"(["left", "right"])"});
    text += field(2, "rootMotion", {"true", "true, \"rootYaw\": true"});
    text += field(12, "through", {"false"});
    return text + "\"transitions\": [" + transitions(1 + dice_.below(3), "") + "]}";
  }

  std::string transitions(int count, const char* from) {
    std::string text;
    for (int i = 0; i < count; ++i) {
      text += std::string{"\n  {"} + from;
      text += field(2, "duration", {"0", "0.1", "0.35", "1"});
      text += field(5, "curve", {"\"smooth\"", "\"ease-in\"", "\"ease-out\""});
      text += field(
          2, "window",
          {"\"any\"", "\"any\"", "\"end\"", "[0.3, 0.6]", "[0.8, 0.2]", "[0.5, 0.5]", "[1, 1]"});
      text += field(10, "cost", {"0.4"});
      if (dice_.one_in(6)) {
        text += R"("interrupt": true, "auto": true, )";
        text += field(1, "when", {"\"hit\"", "\"hit\"", "\"tap\"", "\"y > 0.7\""});
      } else {
        text += field(6, "when",
                      {"\"on\"", "\"!on\"", "\"x > 1\"", "\"hit\"", "\"!hit\"", "\"!failed\"",
                       "\"in('s1')\"", driven_.empty() ? "true" : "\"!in('in:s1')\""});
        text += field(15, "waitFor", {R"("y > 0", "estimate": "x")"});
        text += field(4, "auto", {"true", "true", "true, \"chance\": 1"});
        text += field(12, "interrupt", {"true"});
      }
      text += R"("to": ")" + dice_.pick(names) + "\"},";
    }
    return text;
  }

  Dice& dice_;
  std::vector<std::string> driven_;
  int count_ = 0;
  int grouped_ = 0;  ///< The first state that is inside the group.
};

}  // namespace

RandomGraph::RandomGraph(Dice& dice) {
  std::vector<std::string> driven;
  for (int depth = std::stoi(dice.pick({"0", "0", "1", "1", "2"})); depth >= 0; --depth) {
    Writer writer{dice, driven};
    std::string& text = depth == 0 ? fields : files[fmt::format("{}.json", depth)];
    text = writer.fields(fmt::format("{}.json", depth + 1));
    driven = writer.names;
  }
}

std::string RandomGraph::text() const {
  std::string all = fields.substr(declarations.size());
  for (const auto& [name, inner] : files) {
    all += "\n--- " + name + '\n' + inner.substr(declarations.size());
  }
  return all;
}

StateId random_target(Dice& dice, const Graph& graph) {
  const bool any_graph = dice.one_in(8);
  for (;;) {
    const auto id = id_at<StateId>(dice.below(graph.states().size()));
    if (!graph.state(id).is_built_in && (any_graph || graph.state(id).graph == GraphId::root)) {
      return id;
    }
  }
}

void RandomGraph::disturb(Dice& dice, Character& character) {
  const int roll = dice.below(20);
  if (roll < 2) must(character.set("x", dice.below(5) / 2.0));
  if (roll == 2 || roll == 3) must(character.set("y", dice.below(3) / 2.0));
  if (roll == 4) must(character.set("on", dice.one_in(2)));
  if (roll == 5 || roll == 6) must(character.set("prop", dice.pick({"a", "b", "b", "c"})));
  if (roll == 7 || roll == 8) must(character.trigger(dice.pick({"hit", "tap"})));
  if (roll == 9) must(character.teleport(random_target(dice, character.graph())));
  if (roll == 10) must(character.play(dice.pick({"Round", "s1"})));
  if (roll == 11) must(character.cancel());
  if (roll > 11) character.request(random_target(dice, character.graph()));
}

}  // namespace segue::test
