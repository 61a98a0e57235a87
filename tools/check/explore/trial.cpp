#include "explore/trial.hpp"

#include <cmath>

#include <segue/scenario/rounded.hpp>

namespace segue::check {

std::string Move::line() const {
  return is_time() ? (in_frames ? "wait " : "step ") + rounded(seconds) : input;
}

Trial::Trial(const Ground& ground)
    : first_{ground.known},
      requests_{first_},
      jumps_{ground.scenario.actor, ground.harness, ground.scenario.seed, ground.least_jump,
             first_},
      stage_{ground.scenario, ground.harness, {.observers = {&requests_, &jumps_}}} {}

void Trial::play(const Move& move) {
  if (is_over()) return;
  if (!move.is_time()) requests_.input_changed();
  moves_.push_back(move);
  const std::string line = move.line();
  stage_.execute({static_cast<int>(moves_.size()), line});
}

std::string Trial::commands() const {
  std::string text;
  Time now{};
  for (const Move& move : std::span{moves_}.first(moves_.size() - 1)) {
    text += move.line() + '\n';
    now += to_time(move.seconds);
  }
  Move last = moves_.back();
  last.seconds = std::floor(to_seconds(fault()->until - now) * 1e4) / 1e4;
  if (!last.is_time() || last.seconds > 0) text += last.line() + '\n';
  return text + fault()->closing;
}

}  // namespace segue::check
