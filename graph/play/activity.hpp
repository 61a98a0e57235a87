#pragma once

#include <cstddef>
#include <limits>

#include <segue/graph/clock.hpp>

#include "definition.hpp"
#include "play/fader.hpp"

namespace segue {

inline constexpr std::size_t max_activations = 8;
inline constexpr std::uint32_t fading_lanes = 3;  ///< Of a controller whose children fade.

/// The part of an activation that is the same for every state. Its controllers' memory follows it.
struct Activity {
  Ramp seconds;
  double start_phase = 0;
  ClipId clip{};             ///< For the state that plays a one-shot clip.
  std::uint16_t serial = 0;  ///< Tells it from the last activation of the same state.
  bool one_shot = false;
  bool muted = false;  ///< An interrupt has cut it.
};

/// An activation of a state or group.
struct Running {
  StateId state;
  Time started;
  Activity& activity;
  std::byte* memory;

  [[nodiscard]] Clock clock(const Definition& definition) const {
    return {started, activity.seconds, activity.start_phase,
            activity.one_shot ? Loop{} : definition.state(state).loop};
  }
};

/// Whether any of a graph's `fades` is of a state inside `group`.
[[nodiscard]] inline bool any_inside(const Definition& definition, GraphId graph,
                                     std::span<const Fade> fades, StateId group) {
  return std::ranges::any_of(fades, [&](const Fade& fade) {
    return definition.contains(group, definition.state_of(graph, fade.id));
  });
}

/// Calls `visit(group)` once for each group with controllers that has an activation inside it.
template <class Visit>
void for_each_running_group(const Definition& definition, GraphId graph, const Fader& fader,
                            Visit visit) {
  for (std::size_t i = 0; i < fader.size(); ++i) {
    for (const StateId group :
         definition.logic(definition.state_of(graph, fader[i].id)).running_groups) {
      if (!any_inside(definition, graph, fader.fades().first(i), group)) visit(group);
    }
  }
}

/// What the core keeps for a controller that has a member taking a `Context`.
struct Hooks {
  enum class Stage : std::uint8_t { fresh, entered, left, gone };

  Ramp seconds;
  double wake = std::numeric_limits<double>::infinity();
  Stage stage = Stage::fresh;
  bool finished = false;
  std::array<std::uint8_t, 6> unused{};  ///< In place of padding, since its bytes are hashed.
};

/// One activation of one controller: a view of its memory.
struct Instance {
  const Node& node;
  std::byte* memory;

  [[nodiscard]] const void* definition() const { return node.definition.get(); }
  [[nodiscard]] Hooks& hooks() const { return *reinterpret_cast<Hooks*>(memory); }
  [[nodiscard]] void* state() const { return memory + node.state_at; }
  [[nodiscard]] std::span<double> cells() const {
    return {reinterpret_cast<double*>(memory + node.cells_at), node.cells};
  }

  /// One of the children that run together.
  [[nodiscard]] Instance child(std::size_t i) const {
    return {node.children[i], memory + node.children_at + node.children[i].at};
  }

  /// The children that take turns. Each lane holds its start on the parent's clock, then the child.
  [[nodiscard]] Fader lanes() const { return Fader{lane_fades()}; }
  [[nodiscard]] std::span<Fade> lane_fades() const {
    return {reinterpret_cast<Fade*>(memory + node.children_at), node.lanes};
  }
  [[nodiscard]] double& lane_start(const Fade& lane) const {
    return *reinterpret_cast<double*>(lane_memory(lane));
  }
  [[nodiscard]] Instance lane_child(const Fade& lane) const {
    return {node.children[lane.id], lane_memory(lane) + sizeof(double)};
  }
  [[nodiscard]] Clock lane_clock(const Fade& lane, const Clock& clock) const {
    if (lane.start == clock.started) return clock;
    return {lane.start, clock.seconds.scaled(1, -lane_start(lane)), 0, clock.loop,
            clock.shared_phase};
  }

  /// Calls `visit(instance)` for each child that is running or fading out.
  template <class Visit>
  void for_each_child(Visit visit) const {
    for (const Fade& lane : lanes().fades()) visit(lane_child(lane));
    for (std::size_t i = 0; node.lanes == 0 && i < node.children.size(); ++i) visit(child(i));
  }

  /// Sets the memory up as it is before entry.
  void construct() const;

 private:
  [[nodiscard]] std::byte* lane_memory(const Fade& lane) const {
    return memory + node.children_at + node.lanes * sizeof(Fade) + lane.slot() * node.lane_size;
  }
};

}  // namespace segue
