#include <segue/plugins/spine.hpp>

#include <algorithm>

#include "importing/json_fields.hpp"

namespace segue {
namespace {

using namespace importing;

constexpr const char* format = "Spine";

double read_time(const Json& key) {
  const double time = number_field(key, "time", 0);
  if (time < 0) refuse_at(key, "\"time\" must not be negative");
  return time;
}

/// An animation lasts until its last key. Timelines lie at depths that differ by kind and version,
/// but each is an array of keys.
double last_key_time(const Json& json) {
  double last = 0;
  for (const Json& item : json.items) {
    const bool is_key = json.kind == Json::Kind::array && item.kind == Json::Kind::object;
    last = std::max(last, is_key ? read_time(item) : last_key_time(item));
  }
  return last;
}

RawClip read_clip(const Json& animation) {
  RawClip clip{.name = animation.key,
               .duration = checked_duration(last_key_time(animation), animation.key),
               .frames = {.format = format}};
  for (const Json& key : items_field(animation, "events", Json::Kind::array)) {
    clip.events.push_back({field(key, "name", Json::Kind::string).text,
                           clip.duration > 0 ? read_time(key) / clip.duration : 0});
  }
  return clip;
}

void check_version(const Json& file) {
  const Json* header = optional_field(file, "skeleton", Json::Kind::object);
  const std::string version = header == nullptr ? "" : text_field(*header, "spine", "");
  if (version.empty() || version.starts_with("3.") || version.starts_with("4.")) return;
  refuse_as("unsupported", fmt::format("this is Spine {}; export it as 3.8 or 4.x", version));
}

RawAsset read_skeleton(const ImportRequest& request) {
  const Json file = or_refuse(parse_json(request.bytes, path_text(request.path)));
  check_version(file);
  RawAsset asset;
  for (const Json& animation : items_field(file, "animations", Json::Kind::object)) {
    asset.clips.push_back(read_clip(animation));
  }
  return asset;
}

bool is_spine(std::string_view bytes) { return has_outer_key(bytes, {"skeleton", "bones"}); }

}  // namespace

Importer spine_importer() { return {format, {".json"}, entry_point<read_skeleton>, is_spine}; }

void spine_plays(std::span<const Clip> clips, const Mix& mix, std::vector<SpinePlay>& plays) {
  plays.clear();
  for (const Layer& layer : mix.layers) {
    const bool additive = layer.style != nullptr && layer.style->mode == LayerMode::add;
    const std::size_t first = plays.size();
    float total = 0;
    for (const Play& play : layer.plays) {
      const Clip& clip = clips[static_cast<std::size_t>(play.clip)];
      if (clip.frames.format != format || play.weight * layer.weight <= 0) continue;
      plays.push_back({clip.name, play.time, play.weight, additive});
      total += play.weight;
    }
    // Each call fades those before it, so its alpha is its share of all that lies there by then.
    const float scale = layer.weight / std::max(total, 1.0F);
    float laid = std::max(1 - total * scale, 0.0F);
    for (SpinePlay& play : std::span{plays}.subspan(first)) {
      const float share = play.mix * scale;
      laid += share;
      play.mix = additive ? share * layer.style->rate : share / laid;
    }
  }
}

}  // namespace segue
