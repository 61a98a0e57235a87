#include <fmt/core.h>

#include "load/loading.hpp"
#include "run/block.hpp"

namespace segue {
namespace {

/// Hands out places one after another, each aligned to 8 bytes.
class Places {
 public:
  std::size_t take(std::size_t bytes) { return std::exchange(size_, size_ + (bytes + 7) / 8 * 8); }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::size_t size_ = 0;
};

void lay_out_activations(Definition& definition, GraphId id, Places& places) {
  const Machine& machine = definition.machine(id);
  MachineLogic& logic = definition.machine_logic[index(id)];
  const auto blends = [&](TransitionId exit) {
    return definition.transition(exit).duration > Time{};
  };
  bool fades = blends(logic.one_shot_back);
  std::size_t largest = 0;
  for (const StateId state : IdRange<StateId>{machine.first_state, machine.end_state}) {
    StateLogic& own = definition.state_logic[index(state)];
    fades = fades || std::ranges::any_of(definition.state(state).exits, blends);
    if (!definition.state(state).is_group) {
      largest = std::max(largest, own.size);
    } else if (!own.controllers.empty()) {
      own.group_at = places.take(sizeof(Time) + sizeof(Activity) + own.size);
    }
  }
  logic.activations = fades ? max_activations : 1;
  logic.activity_size = sizeof(Activity) + largest;
  logic.fades_at = places.take(logic.activations * sizeof(Fade));
  logic.activities_at = places.take(logic.activations * logic.activity_size);
  if (logic.inertial) logic.cuts_at = places.take(sizeof(Inertia));
}

}  // namespace

void lay_out(Loading& loading) {
  Definition& definition = loading.definition;
  const IdRange<GraphId> graphs{GraphId::root, definition.machines.front().end};
  Places places;
  places.take(definition.variables.size() * sizeof(double));
  definition.expiries_at =
      places.take(definition.machines.size() * definition.triggers * sizeof(Time));
  definition.draws_at = places.take(definition.draw_places.size() * sizeof(std::uint32_t));

  // The cursors lie together, so that a forecast copies those it needs in one piece.
  for (MachineLogic& logic : definition.machine_logic) {
    logic.route_at = places.take(logic.keys * sizeof(TransitionId));
    logic.started_at = places.take(World::words_for(logic) * sizeof(std::uint64_t));
    logic.cursor_at = places.take(sizeof(Cursor));
    logic.forecast_end = places.size();
  }
  for (const GraphId id : graphs) {
    MachineLogic& logic = definition.machine_logic[index(id)];
    if (logic.drives) {
      logic.forecast_end =
          definition.machine_logic[index(definition.machine(id).end) - 1].forecast_end;
    }
    lay_out_activations(definition, id, places);
  }

  definition.block_size = places.size();
  if (places.size() > max_block_bytes) {
    loading.problems.limit(
        definition.machines.front().source,
        fmt::format("a character would need more than {} MiB of state", max_block_bytes >> 20));
  }
}

}  // namespace segue
