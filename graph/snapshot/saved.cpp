#include "snapshot/saved.hpp"

namespace segue {
namespace {

/// Points motions at the same clips in another graph, and drops those whose clips it lacks.
void rebind_motions(const Definition& definition, const Outset& outset,
                    std::vector<RunningMotion>& motions) {
  const auto rebind = [&](ClipId& clip) {
    const auto found = index(clip) < outset.clips.size()
                           ? definition.clip_ids.find(outset.clips[index(clip)])
                           : definition.clip_ids.end();
    clip = found == definition.clip_ids.end() ? ClipId{} : found->second;
    return found != definition.clip_ids.end();
  };
  std::vector<RunningMotion> kept;
  for (RunningMotion& running : motions) {
    bool is_whole = rebind(running.motion.clip);
    for (const Fade& fade : Fader{running.clock.fades}.fades()) {
      is_whole &= rebind(running.clock.takes[fade.slot()].clip);
    }
    if (is_whole) kept.push_back(std::move(running));
  }
  motions = std::move(kept);
}

/// Further assets can add joints and morphs after those that a style has entries for.
void fit_style(const Definition& definition, LayerStyle& style) {
  if (!style.mask.empty()) style.mask.resize(definition.joints, 0);
  if (!style.joint_modes.empty()) style.joint_modes.resize(definition.joints, style.mode);
  if (!style.morph_modes.empty()) style.morph_modes.resize(definition.morphs, style.mode);
}

}  // namespace

void save_into(const Runtime& runtime, Saved& saved) {
  saved.header = runtime.header;
  saved.outlook = runtime.outlook;
  saved.words.assign(runtime.words.begin(), runtime.words.end());
  saved.spans.assign(runtime.clip_events.open.begin(), runtime.clip_events.open.end());
  saved.motions.assign(runtime.motions.list.begin(), runtime.motions.list.end());
  saved.motion_serial = runtime.motions.serial;
  saved.texts = runtime.texts;
}

void load_from(Runtime& runtime, const Saved& saved) {
  runtime.header = saved.header;
  runtime.outlook = saved.outlook;
  std::ranges::copy(saved.words, runtime.words.begin());
  runtime.clip_events.open.assign(saved.spans.begin(), saved.spans.end());
  runtime.motions.list.assign(saved.motions.begin(), saved.motions.end());
  runtime.motions.serial = saved.motion_serial;
  runtime.texts = saved.texts;
  runtime.resume();
}

bool has_same_layout(const Definition& definition, const Outset& outset) {
  return outset.fingerprint == definition.fingerprint &&
         outset.clips.size() <= definition.clips.size() &&
         std::ranges::equal(outset.clips, std::span{definition.clips}.first(outset.clips.size()),
                            {}, {}, &Clip::name);
}

void take_up(Runtime& runtime, Saved saved, const Outset& outset) {
  const Definition& definition = runtime.definition();
  for (RunningMotion& running : saved.motions) fit_style(definition, running.motion.style);
  if (has_same_layout(definition, outset)) {
    // The rig's pinned clips come after all others.
    const Block block{definition, reinterpret_cast<std::byte*>(saved.words.data())};
    const auto clips = static_cast<std::uint32_t>(outset.clips.size());
    for (const GraphId graph : block.world().graphs) {
      if (Inertia* inertia = block.inertia(graph)) {
        inertia->shift_curves(clips, static_cast<std::uint32_t>(definition.clips.size()) - clips);
      }
    }
    return load_from(runtime, saved);
  }
  rebind_motions(definition, outset, saved.motions);
  runtime.header = saved.header;
  runtime.motions.list.assign(saved.motions.begin(), saved.motions.end());
  runtime.motions.serial = saved.motion_serial;
  runtime.carry_over(outset);
}

}  // namespace segue
