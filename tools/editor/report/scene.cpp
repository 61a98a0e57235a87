#include "report/scene.hpp"

#include <array>

#include <segue/scenario/names.hpp>

namespace segue::editor {
namespace {

JsonText report_state(const Graph& graph, const State& state, StateId id) {
  return JsonText::object({
      {"name", state.name},
      {"localName", graph.local_name(id)},
      {"graph", index(state.graph)},
      {"parent", report_id(state.parent)},
      {"isGroup", state.is_group},
      {"isBuiltIn", state.is_built_in},
      {"clips", JsonText::array(state.clips, index<ClipId>)},
      {"exits", JsonText::array(state.exits, index<TransitionId>)},
  });
}

/// `from` is one of the states that it leaves, or none.
JsonText report_transition(const Graph& graph, TransitionId id, StateId from) {
  const Transition& transition = graph.transition(id);
  const auto window = from == StateId::none ? std::nullopt : window_in_phase(graph, from, id);
  return JsonText::object({
      {"name", transition_name(graph, id)},
      {"to", report_id(transition.to)},
      {"fromOnce", transition.from_once},
      {"from", report_id(from)},
      {"window",
       JsonText::array(std::array{window ? window->opens : 0, window ? window->closes : 1})},
  });
}

JsonText report_variable(const Variable& variable) {
  constexpr std::array types{"number", "boolean", "text", "trigger"};
  return JsonText::object({{"name", variable.name}, {"type", types[index(variable.type)]}});
}

JsonText report_clip(const Clip& clip) {
  const auto event = [](const ClipEvent& each) {
    return JsonText::object({{"name", each.name},
                             {"at", each.at},
                             {"until", each.is_span() ? JsonText{each.until} : nullptr}});
  };
  return JsonText::object({{"name", clip.name},
                           {"duration", to_seconds(clip.length)},
                           {"events", JsonText::array(clip.events, event)}});
}

JsonText report_outline(const Graph& graph) {
  const auto state = [&](const State& each) {
    return report_state(graph, each, id_at<StateId>(&each - graph.states().data()));
  };
  std::vector<StateId> first_sources(graph.transitions().size(), StateId::none);
  for (std::size_t i = graph.states().size(); i-- > 0;) {
    if (graph.states()[i].is_group || graph.states()[i].is_built_in) continue;
    for (const TransitionId exit : graph.states()[i].exits)
      first_sources[index(exit)] = id_at<StateId>(i);
  }
  const auto transition = [&](const Transition& each) {
    const auto id = id_at<TransitionId>(&each - graph.transitions().data());
    return report_transition(graph, id, first_sources[index(id)]);
  };
  return JsonText::object({
      {"graphs", JsonText::array(graph.machines(), &Machine::name)},
      {"states", JsonText::array(graph.states(), state)},
      {"transitions", JsonText::array(graph.transitions(), transition)},
      {"variables", JsonText::array(graph.variables(), report_variable)},
      {"clips", JsonText::array(graph.clips(), report_clip)},
      {"texts", JsonText::array(graph.texts())},
  });
}

}  // namespace

std::optional<Window> window_in_phase(const Graph& graph, StateId from, TransitionId exit) {
  Window window = graph.window(from, exit);
  if (window.kind == Window::Kind::any) return {};
  if (window.kind == Window::Kind::range) return window;
  const std::optional<Progress>& progress = graph.state(from).progress;
  if (progress && progress->kind == Progress::Kind::none) return {};
  const Time blend = graph.transition(exit).duration;
  const Time opens = progress ? next_opening(window, *progress, blend, Time{}) : never;
  const double phase = opens == never ? 1 : progress->phase(opens);
  return Window{Window::Kind::range, phase > 0 || blend > Time{} ? phase : 1, 1};
}

std::vector<StateId> first_folded(const Graph& graph) {
  constexpr std::size_t most_unfolded = 60;
  if (graph.states().size() <= most_unfolded) return {};
  return draw::all_groups(graph);
}

JsonText report_scene(const Graph& graph, draw::Options options, StateId centre) {
  options.legend = false;
  Result<std::string> svg = draw::to_svg(graph, options);
  const std::string note = svg ? "" : svg.error().front().message;
  if (!svg && options.focus == StateId::none) {
    options.focus = centre;
    svg = draw::to_svg(graph, options);
  }
  return JsonText::object({
      {"outline", report_outline(graph)},
      {"svg", svg ? JsonText{*svg} : nullptr},
      {"legend", draw::legend_svg()},
      {"note", note},
      {"folded", JsonText::array(options.folded, index<StateId>)},
      {"focus", report_id(options.focus)},
  });
}

}  // namespace segue::editor
