#include "soak/guest.hpp"

#include <array>
#include <stdexcept>

namespace segue::test {

namespace {

constexpr std::array props{"broom", "camera", "ice cream"};

/// A character's lists grow at a new peak and stay. This takes them past any peak that chance will
/// bring, with every activation in use and with long steps, so that all later growth is a leak.
void reach_peaks(Character& character) {
  for (const char* state : {"body:walk", "body:act"}) {
    for (std::size_t i = 0; i < 24; ++i) {
      insist(character.set("prop", props.at(i % props.size())) && character.play(state) &&
                 character.update(0.01),
             "calls work");
    }
  }
  character.reset();
  for (int i = 0; i < 2; ++i) insist(character.update(120) == 0, "each step is used up");
  character.reset();
  insist(character.update(0) == 0, "each step is used up");
}

}  // namespace

void insist(bool holds, std::string_view rule) {
  if (!holds) throw std::runtime_error{std::string{rule}};
}

double Frames::next() {
  constexpr auto shortest = static_cast<std::uint64_t>(1 / unit / 144);
  constexpr auto longest = static_cast<std::uint64_t>(1 / unit / 15);
  const std::uint64_t draw = random_();
  std::uint64_t units = shortest + draw % (longest - shortest);
  if (draw % 1000 == 0) units = draw;  // Up to 2 s.
  if (draw % 1000 == 1) units = 0;
  units_ += units;
  return static_cast<double>(units) * unit;
}

Guest::Guest(const Actor& actor, std::uint32_t seed, Ledger& ledger)
    : actor_{actor},
      ledger_{ledger},
      frames_{seed},
      random_{seed},
      character_{actor.graph, seed},
      twin_{actor.graph, seed} {
  reach_peaks(character_);
  reach_peaks(twin_);
}

void Guest::live_until(double seconds) {
  while (frames_.seconds() < seconds) {
    interfere();
    // Half of the calls come hard on the heels of the last, and the rest within 20 s or so.
    const std::uint64_t frames = 1 + random_() % (random_() % 2 == 0 ? 10 : 500);
    for (std::uint64_t i = 0; i < frames; ++i) {
      insist(character_.update(frames_.next()) == 0, "each step is used up");
      for (const Event& event : character_.events()) hear(event);
    }
    ledger_.updates += frames;
    compare();
  }
}

void Guest::interfere() {
  constexpr std::array targets{"stroll", "bench", "bench/rest", "greet", "act"};
  const bool is_walking_over = std::get<double>(character_.get("distance").value()) > 0;
  switch (random_() % 8) {
    case 0:
      return set("prop", props.at(random_() % props.size()));
    case 1:
      return set("lean", static_cast<double>(random_() % 201) / 100 - 1);
    case 2:
    case 3:
      return set("distance", is_walking_over ? 0 : static_cast<double>(random_() % 12));
    case 4:
      if (random_() % 4 == 0) insist(character_.cancel() && twin_.cancel(), "cancel works");
      return;
    default:
      return request(actor_.graph.find_state(targets.at(random_() % targets.size())).value());
  }
}

void Guest::set(std::string_view variable, const Value& value) {
  insist(character_.set(variable, value) && twin_.set(variable, value), "set works");
  due_ = never;
}

void Guest::request(StateId target) {
  const Plan plan = character_.request(target);
  insist(plan.status == Status::planned, "every request is planned");
  insist(twin_.request(target).eta == plan.eta, "an ETA does not depend on the frames before it");
  if (target == target_) return;

  // The end of the request before is among the events of the next update, which comes at once.
  insist(character_.update(0) == 0, "each step is used up");
  std::span<const Event> events = character_.events();
  for (; is_waiting(); events = events.subspan(1)) {
    insist(!events.empty(), "a request ends when another takes its place");
    hear(events.front());
  }
  ++ledger_.accepted;
  target_ = target;
  asked_ = character_.now();
  due_ = plan.exact ? asked_ + to_time(plan.eta) : never;
  for (const Event& event : events) hear(event);
}

void Guest::hear(const Event& event) {
  insist(event.kind != Event::Kind::report, event.text);
  if (event.kind != Event::Kind::request_ended || event.graph != GraphId::root) return;
  insist(event.state == std::exchange(target_, StateId::none), "each request ends once");
  insist(event.status != Status::failed, "no request fails");
  ledger_.longest_request = std::max(ledger_.longest_request, event.time - asked_);
  if (event.status != Status::arrived) {
    ++(event.status == Status::superseded ? ledger_.superseded : ledger_.cancelled);
    return;
  }
  ++ledger_.arrived;
  if (due_ == never) return;
  insist(event.time == due_, "an exact ETA comes true");
  ++ledger_.exact_etas;
}

void Guest::compare() {
  const Time now = character_.now();
  insist(character_.target() == target_, "a request is pending until it is heard to end");
  insist(!is_waiting() || now <= due_, "an exact ETA comes true");

  const long double error = frames_.seconds() * ticks_per_second - now.count();
  ledger_.worst_clock_error =
      std::max(ledger_.worst_clock_error, std::abs(static_cast<double>(error)));
  insist(ledger_.worst_clock_error < 1, "the clock is within a tick of the sum of its steps");

  insist(twin_.update(to_seconds(now - twin_.now())) == 0, "each step is used up");
  insist(twin_.hash() == character_.hash(), "frames leave no trace in a character's state");
}

}  // namespace segue::test
