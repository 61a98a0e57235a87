#include "wording.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace segue::draw {
namespace {

std::string window_text(const std::optional<Window>& window) {
  if (!window) return {};
  if (window->kind == Window::Kind::any) return "any time";
  if (window->kind == Window::Kind::end) return "at end";
  return fmt::format("[{:.3g}, {:.3g}]", window->opens, window->closes);
}

std::string what_it_plays(const Graph& graph, const State& state) {
  if (state.clips.empty()) return {};
  const std::string& first = graph.clip(state.clips.front()).name;
  return state.clips.size() == 1 ? first : fmt::format("{} +{}", first, state.clips.size() - 1);
}

}  // namespace

Kind kind_of(const Transition& transition) {
  if (transition.from_once) return Kind::once;
  if (transition.interrupt) return Kind::interrupt;
  return transition.automatic ? Kind::automatic : Kind::request;
}

std::string_view kind_name(Kind kind) {
  constexpr std::array names{"on request", "automatic", "interrupt", "after once", "drives"};
  return names[index(kind)];
}

std::string own_name(const Graph& graph, StateId id) {
  const State& state = graph.state(id);
  if (state.parent == StateId::none) return std::string{graph.local_name(id)};
  return state.name.substr(graph.state(state.parent).name.size() + 1);
}

std::string state_detail(const Graph& graph, StateId id) {
  const State& state = graph.state(id);
  std::vector<std::string> parts{what_it_plays(graph, state)};
  for (const StateId target : state.drives) parts.push_back("drives " + graph.state(target).name);
  if (state.loop && !state.clips.empty()) parts.emplace_back("loop");
  if (state.once) parts.emplace_back("once");
  return join_parts(std::move(parts));
}

std::string transition_detail(const Graph& graph, const Transition& transition) {
  if (transition.from_once) return {};
  std::vector<std::string> parts;
  if (transition.when != ExpressionId::none) parts.emplace_back(graph.text(transition.when));
  if (transition.wait_for != ExpressionId::none) {
    parts.push_back(fmt::format("waits for {}", graph.text(transition.wait_for)));
  }
  parts.push_back(window_text(transition.window));
  if (transition.chance > 0) parts.push_back(fmt::format("chance {:.3g}", transition.chance));
  if (transition.interrupt && !transition.automatic) parts.emplace_back(kind_name(Kind::request));
  return join_parts(std::move(parts));
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string seconds_text(double seconds) {
  return fmt::format("{:.9g} s", std::round(seconds * 100) / 100);
}

std::string join_parts(std::vector<std::string> parts) {
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, " · "));
}

std::string list_states(const Graph& graph, const std::vector<StateId>& states) {
  constexpr std::size_t most_named = 2;
  std::string list;
  for (std::size_t i = 0; i < std::min(states.size(), most_named); ++i) {
    list += (i == 0 ? "" : ", ") + own_name(graph, states[i]);
  }
  if (states.size() > most_named) list += fmt::format(" +{}", states.size() - most_named);
  return list;
}

}  // namespace segue::draw
