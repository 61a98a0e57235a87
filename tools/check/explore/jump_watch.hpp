#pragma once

#include <map>
#include <memory>
#include <vector>

#include <segue/scenario/harness.hpp>
#include <segue/scenario/observer.hpp>

#include "explore/fault.hpp"

namespace segue::check {

/// Tells a jump from a fast move, by playing a step again in ever smaller parts.
class JumpWatch final : public scenario::Observer {
 public:
  /// `least` is a distance in scene space.
  JumpWatch(const Actor& actor, const scenario::Harness& harness, std::uint64_t seed, float least,
            FirstFault& first);

  void stepping(const scenario::Stage& stage, double seconds) override;
  void stepped(const scenario::Stage& stage) override;

 private:
  struct Moment {
    Time time{};
    std::vector<glm::mat4> joints;
    /// For each clip, the sum of its plays' weights and of their weighted times.
    std::map<ClipId, glm::vec2> clips;
    std::vector<StateId> states;
  };

  [[nodiscard]] Moment capture(const Character& character) const;
  void search(const Moment& from, const Moment& to);
  void judge(const Moment& from, const Moment& to, std::size_t joint, float distance);

  const Actor& actor_;
  float least_;
  FirstFault& first_;
  std::shared_ptr<void> game_;
  Character understudy_;
  Snapshot snapshot_;
  Moment before_;
  int looks_ = 0;
};

}  // namespace segue::check
