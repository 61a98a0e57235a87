#include "route/scratch.hpp"

#include "definition.hpp"

namespace segue {
namespace {

/// Enough that the requests of a usual graph never allocate.
std::unique_ptr<Scratch> make_scratch(const Definition& definition) {
  constexpr std::size_t most_legs = 1024;
  constexpr std::size_t most_bytes = std::size_t{1} << 20;
  auto scratch = std::make_unique<Scratch>();
  for (const MachineLogic& logic : definition.machine_logic) {
    Scratch::ForGraph& own = scratch->graphs.emplace_back();
    const std::size_t legs = std::min(std::size_t{4} * logic.keys, most_legs);
    own.search.reserve(4 * legs, logic.keys);
    own.legs.reserve(legs);
    own.route.reserve(legs);
    own.worlds.reserve(std::min(legs * (logic.forecast_end - logic.cursor_at), most_bytes));
  }
  std::size_t largest = 0;
  for (const StateLogic& logic : definition.state_logic) largest = std::max(largest, logic.size);
  scratch->controllers.resize(largest);
  return scratch;
}

}  // namespace

ScratchLease::ScratchLease(const Definition& definition, Scratch* outer)
    : definition_{definition}, scratch_{outer} {
  if (outer != nullptr) return;
  borrowed_ = definition.scratch.take();
  if (!borrowed_) borrowed_ = make_scratch(definition);
  scratch_ = borrowed_.get();
  scratch_->steps = 0;
}

ScratchLease::~ScratchLease() {
  if (borrowed_) definition_.scratch.give_back(std::move(borrowed_));
}

}  // namespace segue
