#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "definition.hpp"
#include "id_range.hpp"

namespace segue {

/// A view of the cursors of some graphs: those in a state block, or a forecast's copy.
///
/// Each graph has its route, a bit for each automatic transition that started at the instant of
/// entry, and its cursor. A copy begins at its first graph's cursor, as it is made for each hop: it
/// lacks that graph's route, and only reads its bits, in the world that it is a copy of.
class World {
 public:
  /// The graphs of a whole block.
  World(const Definition& definition, std::byte* block)
      : graphs{GraphId::root, definition.machines.front().end},
        definition_{&definition},
        bytes_{block} {}

  /// A copy for planning a route in `graph`: that graph, and all that it can drive.
  World(const World& original, GraphId graph, std::byte* copy)
      : graphs{graph, original.beneath(graph).last},
        definition_{original.definition_},
        bytes_{copy},
        origin_{definition_->logic(graph).cursor_at},
        borrowed_{original.started(graph).data()} {}

  [[nodiscard]] static std::size_t words_for(const MachineLogic& logic) {
    return (logic.automatic + 63) / 64;
  }

  [[nodiscard]] Cursor& cursor(GraphId graph) const {
    return *at<Cursor>(definition_->logic(graph).cursor_at);
  }

  /// The hops that are still to start, the next one last.
  [[nodiscard]] std::span<TransitionId> route(GraphId graph) const {
    return {at<TransitionId>(definition_->logic(graph).route_at), cursor(graph).request.hops};
  }

  [[nodiscard]] std::span<std::uint64_t> started(GraphId graph) const {
    const MachineLogic& logic = definition_->logic(graph);
    return {borrows(graph) ? borrowed_ : at<std::uint64_t>(logic.started_at), words_for(logic)};
  }

  [[nodiscard]] bool has_started(GraphId graph, TransitionId transition) const {
    const std::uint32_t bit = definition_->logic(transition).automatic;
    return (started(graph)[bit / 64] >> (bit % 64) & 1) != 0;
  }

  void note_started(GraphId graph, TransitionId transition) const {
    const std::uint32_t bit = definition_->logic(transition).automatic;
    if (!borrows(graph)) started(graph)[bit / 64] |= std::uint64_t{1} << (bit % 64);
  }

  /// Lets every automatic transition start again, even at this instant.
  void forget_started(GraphId graph) const {
    if (!borrows(graph)) std::ranges::fill(started(graph), 0);
    cursor(graph).circling = false;
  }

  /// The graphs that `graph` can drive.
  [[nodiscard]] IdRange<GraphId> beneath(GraphId graph) const {
    return {after(graph),
            definition_->logic(graph).drives ? definition_->machine(graph).end : after(graph)};
  }

  /// Whether a state or group of `driver` has a drive on `driven`.
  [[nodiscard]] bool drives(GraphId driver, GraphId driven) const {
    const StateId owner = cursor(driven).drive.owner;
    return owner != StateId::none && definition_->state(owner).graph == driver;
  }

  IdRange<GraphId> graphs;

 private:
  template <class T>
  [[nodiscard]] T* at(std::size_t offset) const {
    return reinterpret_cast<T*>(bytes_ + (offset - origin_));
  }

  [[nodiscard]] bool borrows(GraphId graph) const {
    return borrowed_ != nullptr && graph == graphs.first;
  }

  const Definition* definition_;
  std::byte* bytes_;
  std::size_t origin_ = 0;
  std::uint64_t* borrowed_ = nullptr;
};

}  // namespace segue
