#include "play/score.hpp"

namespace segue {

Score::Score(std::pmr::memory_resource* memory)
    : voices{memory},
      plays{memory},
      layers{memory},
      parts{memory},
      cues{memory},
      hooked{memory},
      levels_{memory},
      values_{memory} {
  constexpr std::size_t usual = 4;
  voices.reserve(usual);
  plays.reserve(usual);
  layers.reserve(1);
  levels_.reserve(usual);
  values_.reserve(usual);
}

void Score::clear() {
  voices.clear();
  plays.clear();
  layers.clear();
  levels_.clear();
  values_.clear();
  parts.clear();
  cues.clear();
  hooked.clear();
  lasts_until = never;
}

void Score::add_voice(const Voice& voice, ClipId clip, std::uint32_t curves) {
  voices.push_back(voice);
  plays.push_back(
      {.clip = clip, .curves = curves, .loops = static_cast<bool>(voice.playhead.loop)});
}

void Score::add_part(Part part, bool kept) {
  part.first = parts.empty() ? 0 : parts.back().end;
  part.end = static_cast<std::uint32_t>(voices.size());
  if (part.end > part.first || kept) parts.push_back(part);
}

void Score::finish() {
  for (const Part& part : parts) {
    const std::span<const Play> own = std::span{plays}.subspan(part.first, part.end - part.first);
    layers.push_back({own, {}, part.style, part.weight, part.weight});
  }
}

LevelId Score::add_level(const Level& level) {
  levels_.push_back(level);
  values_.push_back(0);
  return id_at<LevelId>(levels_.size() + 1);
}

void Score::share_out(const Fader& fader, LevelId whole, std::span<LevelId> levels) {
  for (std::size_t i = fader.size(); i-- > 1;) {
    levels[i] = add_level({fader[i].rise(), LevelId::zero, whole});
    whole = add_level({fader[i].rise(), whole, LevelId::zero});
  }
  levels[0] = whole;
  lasts_until = std::min(lasts_until, fader.next_drop());
}

void Score::weigh_layers() const {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    layers[i].weight = parts[i].weight * level(parts[i].level);
    layers[i].morph_weight = parts[i].weight * level(parts[i].morph_level);
  }
}

}  // namespace segue
