// Usage: soak [VISITORS [HOURS]]. Plays 1,000 zoo visitors for a day, and fails on growth in
// memory, on drift, or on a request that is lost.

#include <malloc.h>

#include <cstdlib>
#include <deque>

#include <fmt/core.h>

#include "folders.hpp"
#include "soak/guest.hpp"

namespace segue::test {
namespace {

std::size_t heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

Actor load_example(const char* file) {
  Result<Actor> actor = load(source_folder() / "examples/visitor" / file);
  insist(actor.has_value(), actor ? "" : to_string(actor.error()));
  return std::move(*actor);
}

/// One loop that is never left must still be where the sum of its steps puts it.
void walk(int hours) {
  const Actor body = load_example("body.graph.json");
  const Time lap = body.graph.clip(body.graph.find_clip("Walk").value()).length;
  Character walker{body.graph};
  insist(walker.teleport("walk").has_value(), "the body can walk");
  Frames frames{0};
  std::int64_t steps = 0;
  while (frames.seconds() < hours * 3600.0) {
    insist(walker.update(frames.next()) == 0, "each step is used up");
    steps += std::ranges::count(walker.events(), "footL", &Event::name);
  }
  const double error = std::abs(to_seconds(lap) * walker.phase() - to_seconds(walker.now() % lap));
  fmt::print("one walk: {} laps, {:.1e} s off at the end\n", steps, error);
  insist(steps == walker.now() / lap + 1, "each lap has its footstep");
  insist(error < to_seconds(Time{1}), "a loop does not drift");
}

void soak(int visitors, int hours) {
  const Actor actor = load_example("visitor.graph.json");
  Ledger ledger;
  std::deque<Guest> guests;
  for (int i = 0; i < visitors; ++i) guests.emplace_back(actor, i, ledger);
  std::vector<std::size_t> heap;
  heap.reserve(hours);
  for (int hour = 1; hour <= hours; ++hour) {
    for (Guest& guest : guests) guest.live_until(hour * 3600.0);
    heap.push_back(heap_bytes());
  }

  const auto waiting =
      static_cast<std::uint64_t>(std::ranges::count(guests, true, &Guest::is_waiting));
  fmt::print("{} visitors, {} hours, {} updates\n", visitors, hours, ledger.updates);
  fmt::print("requests: {} accepted = {} arrived + {} superseded + {} cancelled + {} under way\n",
             ledger.accepted, ledger.arrived, ledger.superseded, ledger.cancelled, waiting);
  fmt::print("{} exact ETAs came true; the longest request took {:.1f} s\n", ledger.exact_etas,
             to_seconds(ledger.longest_request));
  fmt::print("clocks: at most {:.2f} ticks from the sum of their steps\n",
             ledger.worst_clock_error);
  fmt::print("heap: {} bytes after the first hour, {} after the last\n", heap.front(), heap.back());
  insist(ledger.accepted == ledger.arrived + ledger.superseded + ledger.cancelled + waiting,
         "no request is lost");
  insist(ledger.exact_etas > 0, "some ETAs were exact");
  insist(heap.back() <= heap.front(), "memory does not grow");
}

}  // namespace
}  // namespace segue::test

int main(int argc, char** argv) try {
  const int visitors = argc > 1 ? std::atoi(argv[1]) : 1000;
  const int hours = argc > 2 ? std::atoi(argv[2]) : 24;
  segue::test::insist(visitors > 0 && hours > 0, "usage: soak [VISITORS [HOURS]]");
  segue::test::soak(visitors, hours);
  segue::test::walk(hours);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "broken: {}\n", error.what());
  return 1;
}
