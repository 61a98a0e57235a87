#pragma once

#include <segue/graph/character.hpp>

#include "play/activity.hpp"
#include "play/inertia.hpp"
#include "route/world.hpp"

namespace segue {

/// A character takes no step once its clock has come to this, which is over 50 years.
inline constexpr Time oldest_clock = never / 2;

/// The part of a character's state that is the same for every graph.
struct Header {
  Time now{};
  double carry = 0;  ///< Ticks that rounding has left over from earlier steps.
  double speed = 1;
  std::uint64_t seed = 0;
  std::uint64_t entries = 0;  ///< How many activations there have been.
  Travel travelled;
};

/// A view of the rest: plain data with no pointers, laid out by the definition.
class Block {
 public:
  Block(const Definition& definition, std::byte* bytes) : definition_{&definition}, bytes_{bytes} {}

  [[nodiscard]] std::span<std::byte> bytes() const { return {bytes_, definition_->block_size}; }
  [[nodiscard]] World world() const { return {*definition_, bytes_}; }

  [[nodiscard]] double& value(VariableId variable) const { return at<double>(0)[index(variable)]; }

  /// When `trigger` stops being set for `graph`.
  [[nodiscard]] Time& expiry(GraphId graph, VariableId trigger) const {
    return expiries()[index(graph) * definition_->triggers +
                      definition_->trigger_slots[index(trigger)]];
  }
  [[nodiscard]] std::span<Time> expiries() const {
    return {at<Time>(definition_->expiries_at),
            definition_->machines.size() * definition_->triggers};
  }

  [[nodiscard]] std::span<std::uint32_t> draw_counts() const {
    return {at<std::uint32_t>(definition_->draws_at), definition_->draw_places.size()};
  }

  /// A graph's activations. A fade's id is its state's number within the graph.
  [[nodiscard]] Fader fader(GraphId graph) const { return Fader{fades(graph)}; }
  [[nodiscard]] std::span<Fade> fades(GraphId graph) const {
    const MachineLogic& logic = definition_->logic(graph);
    return {at<Fade>(logic.fades_at), logic.activations};
  }

  [[nodiscard]] Running running(GraphId graph, const Fade& fade) const {
    const MachineLogic& logic = definition_->logic(graph);
    const std::size_t offset = logic.activities_at + fade.slot() * logic.activity_size;
    return {definition_->state_of(graph, fade.id), fade.start, *at<Activity>(offset),
            bytes_ + offset + sizeof(Activity)};
  }

  /// A group with controllers has one activation: when it started, then as for a state.
  [[nodiscard]] Time& group_start(StateId group) const {
    return *at<Time>(definition_->logic(group).group_at);
  }
  [[nodiscard]] Running running(StateId group) const {
    const std::size_t offset = definition_->logic(group).group_at + sizeof(Time);
    return {group, group_start(group), *at<Activity>(offset), bytes_ + offset + sizeof(Activity)};
  }

  /// Null for a graph without inertial states.
  [[nodiscard]] Inertia* inertia(GraphId graph) const {
    const MachineLogic& logic = definition_->logic(graph);
    return logic.inertial ? at<Inertia>(logic.cuts_at) : nullptr;
  }

 private:
  template <class T>
  [[nodiscard]] T* at(std::size_t offset) const {
    return reinterpret_cast<T*>(bytes_ + offset);
  }

  const Definition* definition_;
  std::byte* bytes_;
};

}  // namespace segue
