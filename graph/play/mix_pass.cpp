#include "play/mix_pass.hpp"

#include <array>

namespace segue {

void add_play(Score& score, const Definition& definition, ClipId clip, const Playhead& playhead,
              const Strand& strand, const Origin& origin, std::uint32_t pinned) {
  if (strand.weight > 0) {
    const auto length = static_cast<float>(to_seconds(definition.clip(clip).length));
    score.add_voice({playhead, length, strand.weight, strand.level, pinned}, clip,
                    pinned == no_index ? index(clip) : definition.pinned[pinned].curves);
  }
  if (!definition.clip(clip).events.empty()) {
    score.cues.push_back({strand.keyed(index(clip)).key, playhead, origin, clip,
                          strand.fires && strand.weight > 0, strand.leaving, strand.resumes});
  }
}

void MixPass::run(const Running& running, const Strand& strand, const Origin& origin) {
  origin_ = origin;
  const Clock clock = running.clock(definition_);
  if (definition_.state(running.state).is_built_in) {
    const ClipId clip = running.activity.clip;
    add(clip, clock.playhead(to_seconds(definition_.clip(clip).length)), strand);
  }
  for (const Node& node : definition_.logic(running.state).controllers) {
    visit({{node, running.memory + node.at}, clock, strand.keyed(node.id)});
  }
}

Lead MixPass::find_lead(const Running& running) {
  lead_ = {};
  run(running, {}, {graph_, running.state});
  return lead_;
}

void MixPass::visit(const Frame& frame) {
  const Frame* const outer = std::exchange(frame_, &frame);
  const Instance& instance = frame.instance;
  const Node& node = instance.node;
  if (node.hooked && score_ != nullptr) {
    score_->hooked.push_back(
        {&node, instance.memory, origin_.state, frame.strand.weight, frame.strand.level});
  }
  if (node.lanes > 0) visit_lanes(frame);
  if (node.type->mix != nullptr) {
    node.type->mix(instance.definition(), *this, instance.state());
  } else {
    for (std::uint32_t i = 0; i < node.children.size(); ++i) mix(Child{i}, frame.clock, {});
  }
  frame_ = outer;
}

void MixPass::visit_lanes(const Frame& frame) {
  const Fader lanes = frame.instance.lanes();
  std::array<LevelId, fading_lanes> levels{};
  if (score_ != nullptr) score_->share_out(lanes, frame.strand.level, levels);
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    Strand strand = frame.strand.keyed(lanes[i].id).keyed(lanes[i].start.count());
    strand.level = levels[i];
    strand.leaving |= i + 1 < lanes.size();
    visit({frame.instance.lane_child(lanes[i]), frame.instance.lane_clock(lanes[i], frame.clock),
           strand});
  }
}

Strand MixPass::with(const Share& share) {
  Strand strand = frame_->strand.keyed(share.key);
  strand.weight *= share.weight > 0 ? static_cast<float>(std::min(share.weight, 1e6)) : 0;
  strand.fires &= share.fires_events;
  strand.resumes |= share.resumes;
  if (share.fade && score_ != nullptr) {
    strand.level = score_->add_level({{*share.fade}, LevelId::zero, strand.level});
  }
  return strand;
}

void MixPass::add(ClipId clip, const Playhead& playhead, const Strand& strand) {
  if (score_ != nullptr) {
    const std::map<ClipId, std::uint32_t>& pinned = definition_.logic(origin_.state).pinned;
    const auto found = pinned.find(clip);
    add_play(*score_, definition_, clip, playhead, strand, origin_,
             found == pinned.end() ? no_index : found->second);
  } else if (!lead_.exists && strand.fires && !strand.leaving && strand.weight > 0) {
    lead_ = {playhead, clip, true, lead_.changes};
  }
}

void MixPass::play(ClipId clip, const Playhead& playhead, const Share& share) {
  if (index(clip) < definition_.clips.size() && playhead.is_sound())
    add(clip, playhead, with(share));
}

void MixPass::mix(Child child, const Clock& clock, const Share& share) {
  if (frame_->instance.node.lanes > 0) return;
  visit({frame_->instance.child(child.index), clock, with(share).keyed(child.index)});
}

void MixPass::mix_again_at(Time time) {
  if (time >= never) return;
  lead_.changes = true;
  if (score_ != nullptr) {
    score_->lasts_until = std::min(score_->lasts_until, std::max(time, now_ + Time{1}));
  }
}

}  // namespace segue
