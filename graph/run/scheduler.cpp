// Moves a character from each instant at which something happens to the next.

#include "play/travel.hpp"
#include "run/runtime.hpp"

namespace segue {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr std::size_t most_work = 200;  // So that any long update is a fault.
#else
constexpr std::size_t most_work = 1'000'000;
#endif
/// An update may plan again at each of its instants, and one plan may be long.
constexpr std::size_t most_rehearsed = 10 * most_work;

constexpr std::string_view too_many_events =
    "over a million transitions and events in one update; the rest of the step is not used";
constexpr std::string_view too_much_planning =
    "over ten million steps of planning in one update; the rest of the step is not used";

/// Controllers that keep changing each other's inputs at one instant are cut short after this.
constexpr int most_rounds = 64;

}  // namespace

Foundation::Foundation(Graph own_graph, std::pmr::memory_resource* memory)
    : graph{std::move(own_graph)},
      words{graph.definition().block_size / sizeof(std::uint64_t), memory},
      block{graph.definition(), reinterpret_cast<std::byte*>(words.data())},
      inputs{graph.definition(), block} {}

Runtime::Runtime(Graph own_graph, void* own_game, std::pmr::memory_resource* memory)
    : Steady{.score = Score{memory}},
      Attachments{own_game},
      Foundation{std::move(own_graph), memory},
      Stepper{inputs, block.world(), nullptr},
      pending{memory},
      published{memory},
      clip_events{graph.definition(), pending},
      motions{memory},
      hops_{memory},
      cuts_{memory} {
  constexpr std::size_t usual = 8;
  pending.reserve(usual);
  published.reserve(usual);
  std::size_t longest = 0;
  for (const MachineLogic& logic : definition_.machine_logic) {
    longest = std::max<std::size_t>(longest, logic.keys);
  }
  hops_.reserve(std::min(longest, 4 * usual));
}

void Runtime::take_changes() {
  for (int round = 0; round < most_rounds; ++round) {
    const bool seen = (changed_ &= live_reads_) != 0;
    if (!std::exchange(needs_refresh_, false) && !seen) return;
    refresh();
  }
}

bool Runtime::is_overworked() {
  for (; counted_ < pending.size(); ++counted_) {
    const Event::Kind kind = pending[counted_].kind;
    work_ += kind == Event::Kind::transition || kind >= Event::Kind::point ? 1 : 0;
  }
  return work_ >= most_work || inputs.rehearsed >= most_rehearsed;
}

void Runtime::run_instant() {
  const Time now = header.now;
  clip_events.fire(score.cues, now);
  wake_due();
  needs_refresh_ |= std::min(score.lasts_until, outlook.retime_at) <= now;
  take_changes();

  // Whenever a graph has done something, its drivers get to go first again.
  next_instant_ = never;
  std::size_t steps = 0;
  for (GraphId id = GraphId::root; id != world_.graphs.last;) {
    const Time at = due(id, now);
    next_instant_ = std::min(next_instant_, at);
    if (at > now) {
      id = after(id);
      continue;
    }
    if (is_overworked()) return;
    work_ += ++steps % 8 == 0 ? 1 : 0;  // So that steps without events cannot go on for ever.
    step(id, now);
    take_changes();
    wake_due();
    take_changes();
    id = GraphId::root;
    next_instant_ = never;
  }
  next_instant_ = std::min({next_instant_, clip_events.fire(score.cues, now), next_wake(),
                            score.lasts_until, outlook.retime_at});
  next_instant_ = std::max(next_instant_, now + Time{1});
}

void Runtime::pass_time(Time to) {
  const Time from = std::exchange(header.now, to);
  if (travels_) root_delta = then(root_delta, travel_between(definition_, score, from, to));
  if (updates_) update_hooked(from);
  needs_refresh_ |= outlook.restless;
}

void Runtime::run_until(Time end, const Stop* stop) {
  quiet_until = {};
  root_delta = {};
  work_ = inputs.rehearsed = 0;
  counted_ = pending.size();
  if (published.empty() && pending.empty()) former_graphs.clear();

  std::size_t shown = 0;
  const auto should_stop = [&] {
    for (; stop != nullptr && shown < pending.size(); ++shown) {
      if ((*stop)(pending[shown])) return true;
    }
    return false;
  };
  const auto catch_up = [&] {
    if (header.now >= next_instant_ || needs_refresh_ || changed_ != 0) run_instant();
  };
  catch_up();
  if (header.now == end && updates_) {
    update_hooked(end);
    catch_up();
  }
  for (std::size_t instants = 0; header.now < end && !should_stop(); ++instants) {
    if (is_overworked() || instants > 4 * most_work) {
      report(cursor(GraphId::root).state, "limit",
             inputs.rehearsed >= most_rehearsed ? too_much_planning : too_many_events);
      break;
    }
    pass_time(std::min(next_instant_, end));
    catch_up();
  }

  const bool has_moved = root_delta.translation != glm::dvec3{0} || root_delta.yaw != 0;
  if (has_moved) header.travelled = then(header.travelled, root_delta);
  published.swap(pending);
  pending.clear();
  delivered = 0;
  const bool has_leftovers = !published.empty() || has_moved || recording != nullptr;
  quiet_until = has_leftovers || travels_ || updates_ || outlook.restless ? Time{} : next_instant_;
}

Mix Runtime::mix_with_cuts() const {
  const Mix mix = score.mix(header.now);
  cuts_.clear();
  cuts_.reserve(score.parts.size() * Inertia::most_cuts);
  for (std::size_t i = 0; i < score.parts.size(); ++i) {
    const Score::Part& part = score.parts[i];
    const Inertia* inertia = part.is_motion ? nullptr : block.inertia(part.graph);
    if (inertia == nullptr) continue;
    const std::size_t first = cuts_.size();
    inertia->add_cuts(header.now, block.fader(part.graph).weight(0, header.now), cuts_);
    score.layers[i].cuts = std::span{cuts_}.subspan(first);
  }
  return mix;
}

}  // namespace segue
