#include <fmt/core.h>

#include <segue/draw/draw.hpp>
#include <segue/files/write_file.hpp>

#include "console.hpp"
#include "settings.hpp"

namespace segue::command {
namespace {

struct Arguments {
  std::string graph;
  std::string output;
  std::vector<std::string> folded;
  bool fold_all = false;
  std::string focus;
  std::uint64_t radius = 1;
  TextPair route;
  std::optional<double> phase;
  std::vector<std::string> settings;
  bool dark = false;
};

Result<draw::Route> plan_route(const Arguments& arguments, const Actor& actor) {
  const auto& [from, to] = arguments.route;
  const Result<Character> character =
      place_character(actor, arguments.settings, from, arguments.phase);
  if (!character) return tl::make_unexpected(character.error());
  return actor.graph.find_state(to).and_then([&](StateId target) -> Result<draw::Route> {
    const Plan plan = character->plan(target);
    if (plan.status != Status::planned) {
      return failure({}, "no-route", explain(actor.graph, plan));
    }
    const StateId start = character->current(actor.graph.state(target).graph);
    return draw::Route{start, target, {plan.hops.begin(), plan.hops.end()}, plan.eta, plan.exact};
  });
}

Result<draw::Options> read_options(const Arguments& arguments, const Actor& actor) {
  const Graph& graph = actor.graph;
  draw::Options options{.radius = static_cast<int>(arguments.radius),
                        .theme = arguments.dark ? draw::Theme::dark : draw::Theme::system};
  Diagnostics problems;
  const auto note = [&](const Diagnostics& more) {
    problems.insert(problems.end(), more.begin(), more.end());
  };
  if (arguments.fold_all) options.folded = draw::all_groups(graph);
  for (const std::string& name : arguments.folded) {
    const Result<StateId> group = graph.find_state(name).or_else(note);
    if (!group) continue;
    options.folded.push_back(*group);
    if (!graph.state(*group).is_group) {
      note({{{}, {}, "not-a-group", fmt::format(R"("{}" is a state, so it cannot fold)", name)}});
    }
  }
  if (!arguments.focus.empty()) {
    options.focus = graph.find_state(arguments.focus).or_else(note).value_or(StateId::none);
  }
  if (arguments.route != TextPair{}) {
    if (const auto route = plan_route(arguments, actor).or_else(note)) options.route = *route;
  }
  if (!problems.empty()) return tl::make_unexpected(problems);
  return options;
}

Exit write_drawing(const Arguments& arguments, const Registry& registry) {
  const std::filesystem::path format =
      arguments.output.empty() ? ".svg" : std::filesystem::path{arguments.output}.extension();
  if (format != ".svg" && format != ".png" && format != ".dot" && format != ".gv") {
    return refuse_usage("the output's name must end in .svg, .png or .dot");
  }
  if (arguments.route == TextPair{} && (arguments.phase || !arguments.settings.empty())) {
    return refuse_usage("--phase and --set apply only to --route");
  }
  const std::optional<Actor> actor = load_or_complain(arguments.graph, registry);
  if (!actor) return Exit::failed;
  const Result<std::string> drawing =
      read_options(arguments, *actor).and_then([&](const auto& options) -> Result<std::string> {
        if (format == ".svg") return draw::to_svg(actor->graph, options);
        if (format == ".png") return draw::to_png(actor->graph, options);
        return draw::to_dot(actor->graph, options);
      });
  if (!drawing) return complain(drawing.error());
  if (arguments.output.empty()) {
    say(*drawing);
    return Exit::ok;
  }
  const Result<void> written = write_file(arguments.output, *drawing, IfExists::replace);
  return written ? Exit::ok : complain(written.error());
}

}  // namespace

Subcommand draw_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {
      "draw",
      "Draw a graph as SVG, PNG or DOT",
      {
          {"GRAPH", &arguments->graph, "A graph file, or a baked one"},
          {"-o,--output", &arguments->output, "A .svg, .png or .dot file (SVG on standard output)"},
          {"--fold", &arguments->folded, "Draw this group as one box"},
          {"--fold-all", &arguments->fold_all, "Draw every group as one box"},
          {"--focus", &arguments->focus, "Draw only this state or group, and its neighbours"},
          {"--radius", &arguments->radius, "How many transitions away a neighbour may be (1)", 0,
           65535},
          {"--route", &arguments->route, "Highlight the route FROM TO, with its times"},
          {"--phase", &arguments->phase, "How far into FROM to start, from 0 to 1", 0, 1},
          set_option(arguments->settings),
          {"--dark", &arguments->dark, "Draw light on dark"},
      },
      [arguments](const Registry& registry) { return write_drawing(*arguments, registry); }};
}

}  // namespace segue::command
