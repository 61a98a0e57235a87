#pragma once

#include "play/reader.hpp"
#include "play/score.hpp"

namespace segue {

/// What a controller or play inherits from all that is round it.
struct Strand {
  float weight = 1;
  LevelId level = LevelId::one;
  std::uint64_t key = 0;
  bool fires = true;
  bool leaving = false;
  bool resumes = false;

  [[nodiscard]] Strand keyed(std::uint64_t part) const {
    Strand strand = *this;
    strand.key = (key ^ part) * 0x9E3779B97F4A7C15 + (key >> 29) + 1;
    return strand;
  }
};

/// Adds a play to the score, with its cue if the clip has events.
void add_play(Score& score, const Definition& definition, ClipId clip, const Playhead& playhead,
              const Strand& strand, const Origin& origin, std::uint32_t pinned);

/// Runs `mix` through an activation's controllers.
class MixPass final : public Reader<Mixer> {
 public:
  MixPass(Inputs& inputs, const World& world, GraphId graph, Time now, Score* score)
      : Reader{inputs, world, graph, now}, score_{score} {}

  /// Adds what the activation plays to the score.
  void run(const Running& running, const Strand& strand, const Origin& origin);

  /// It needs no score.
  [[nodiscard]] Lead find_lead(const Running& running);

 private:
  struct Frame {
    Instance instance;
    const Clock& clock;
    Strand strand;
  };

  void visit(const Frame& frame);
  void visit_lanes(const Frame& frame);
  [[nodiscard]] Strand with(const Share& share);
  void add(ClipId clip, const Playhead& playhead, const Strand& strand);

  [[nodiscard]] std::span<double> cells() override { return frame_->instance.cells(); }
  [[nodiscard]] const Clock& clock() const override { return frame_->clock; }
  void play(ClipId clip, const Playhead& playhead, const Share& share) override;
  void mix(Child child, const Clock& clock, const Share& share) override;
  void mix_again_at(Time time) override;

  Score* score_;
  const Frame* frame_ = nullptr;
  Origin origin_;
  Lead lead_;
};

}  // namespace segue
