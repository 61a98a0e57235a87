#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <segue/scenario/stage.hpp>

#include "explore/jump_watch.hpp"
#include "explore/request_watch.hpp"

namespace segue::check {

/// One line of a scenario: an input, or else time.
struct Move {
  std::string input;
  double seconds = 0;
  bool in_frames = false;  ///< A `wait`, not a `step`.

  [[nodiscard]] bool is_time() const { return input.empty(); }
  [[nodiscard]] std::string line() const;
};

/// What all trials of one run share.
struct Ground {
  scenario::Scenario scenario;
  const scenario::Harness& harness;
  float least_jump = 0;
  FaultKinds known;
};

/// Plays moves through the scenario runner, and watches for a fault.
class Trial {
 public:
  explicit Trial(const Ground& ground);

  void play(const Move& move);

  [[nodiscard]] bool is_over() const { return fault() || stage_.stopped(); }
  [[nodiscard]] const std::optional<Fault>& fault() const { return first_.get(); }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  [[nodiscard]] const Character& character() const { return stage_.character(); }
  [[nodiscard]] const RequestWatch& requests() const { return requests_; }

  /// The moves up to the fault, and the lines that show it.
  [[nodiscard]] std::string commands() const;

 private:
  FirstFault first_;
  RequestWatch requests_;
  JumpWatch jumps_;
  scenario::Stage stage_;
  std::vector<Move> moves_;
};

/// As few and as plain moves as still end in a fault with that code.
[[nodiscard]] std::vector<Move> shrink(std::vector<Move> moves, const std::string& code,
                                       const Ground& ground);

}  // namespace segue::check
