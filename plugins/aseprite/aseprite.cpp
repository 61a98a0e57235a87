#include <segue/plugins/aseprite.hpp>

#include <charconv>
#include <cmath>

#include "importing/budget.hpp"
#include "importing/heaviest.hpp"
#include "importing/json_fields.hpp"

namespace segue {
namespace {

using namespace importing;

constexpr const char* format = "Aseprite";

struct Tag {
  std::string name;
  int first = 0;  ///< The frame that it starts on.
  int last = 0;   ///< The frame that its first pass ends on.
  bool ping_pong = false;
  int passes = 0;  ///< 0 for one whole cycle.
};

/// In milliseconds. The frames are an array, or an object in the same order.
std::vector<double> read_durations(const Json& sheet) {
  const Json* frames = sheet.find("frames");
  if (frames == nullptr || frames->items.empty()) refuse_at(sheet, "the sheet has no \"frames\"");
  std::vector<double> durations;
  for (const Json& frame : frames->items) {
    durations.push_back(number_field(frame, "duration"));
    if (durations.back() < 0) refuse_at(frame, "\"duration\" must not be negative");
  }
  return durations;
}

int read_frame(const Json& tag, std::string_view key, std::size_t frames) {
  const Json& frame = field(tag, key, Json::Kind::number);
  const double index = frame.number;
  if (index < 0 || index >= static_cast<double>(frames) || index != std::floor(index)) {
    refuse_at(frame, fmt::format("there is no frame {}; the sheet has {}", index, frames));
  }
  return static_cast<int>(index);
}

/// Aseprite writes the count as a string.
int read_passes(const Json& tag) {
  const std::string text = text_field(tag, "repeat", "0");
  std::uint16_t passes = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), passes);
  if (error != std::errc{} || end != text.data() + text.size()) {
    refuse_at(tag, "\"repeat\" must be a count from 0 to 65535");
  }
  return passes;
}

Tag read_tag(const Json& json, std::size_t frames) {
  Tag tag{text_field(json, "name", ""), read_frame(json, "from", frames),
          read_frame(json, "to", frames)};
  if (tag.first > tag.last) refuse_at(json, "\"from\" lies after \"to\"");
  const std::string direction = text_field(json, "direction", "forward");
  const bool reverse = direction == "reverse" || direction == "pingpong_reverse";
  tag.ping_pong = direction == "pingpong" || direction == "pingpong_reverse";
  if (!reverse && !tag.ping_pong && direction != "forward") {
    refuse_at(json, fmt::format("unknown direction \"{}\"", direction));
  }
  if (reverse) std::swap(tag.first, tag.last);
  tag.passes = read_passes(json);
  return tag;
}

RawClip to_clip(const Tag& tag, const std::vector<double>& durations, Budget& budget) {
  const std::int64_t span = std::abs(tag.last - tag.first);
  const bool turns = tag.ping_pong && span > 0;
  const auto frame_of = [&](std::int64_t step) {
    const std::int64_t along =
        turns ? span - std::abs(step % (2 * span) - span) : step % (span + 1);
    return tag.first + (tag.last < tag.first ? -along : along);
  };
  // A ping-pong shows the frame that it turns on once.
  const std::int64_t turning_steps = tag.passes == 0 ? 2 * span : tag.passes * span + 1;
  const std::int64_t steps = turns ? turning_steps : (span + 1) * std::max(tag.passes, 1);
  budget.spend(4 * steps);

  RawClip clip{.name = tag.name, .frames = {.stepped = true, .format = format}};
  double milliseconds = 0;
  const auto show = [&](std::int64_t frame) {
    clip.frames.times.push_back(milliseconds / 1000);
    clip.frames.frames.push_back(static_cast<double>(frame));
  };
  for (std::int64_t step = 0; step < steps; ++step) {
    show(frame_of(step));
    milliseconds += durations[frame_of(step)];
  }
  if (turns && tag.passes == 0) show(tag.first);  // Played once, it comes to rest where it began.
  clip.duration = checked_duration(milliseconds / 1000, clip.name);
  return clip;
}

RawAsset read_sheet(const ImportRequest& request) {
  const Json sheet = or_refuse(parse_json(request.bytes, path_text(request.path)));
  const std::vector<double> durations = read_durations(sheet);
  Budget budget{request.bytes.size()};
  RawAsset asset;
  const Json& meta = field(sheet, "meta", Json::Kind::object);
  for (const Json& tag : items_field(meta, "frameTags", Json::Kind::array)) {
    asset.clips.push_back(to_clip(read_tag(tag, durations.size()), durations, budget));
  }
  if (asset.clips.empty()) {
    const Tag whole{path_text(request.path.stem()), 0, static_cast<int>(durations.size()) - 1};
    asset.clips.push_back(to_clip(whole, durations, budget));
  }
  return asset;
}

bool is_sheet(std::string_view bytes) { return has_outer_key(bytes, {"frames"}); }

}  // namespace

Importer aseprite_importer() { return {format, {".json"}, entry_point<read_sheet>, is_sheet}; }

std::optional<int> sprite_frame(std::span<const Clip> clips, const Mix& mix) {
  const std::optional<double> frame = heaviest_frame(clips, mix, format);
  return frame ? std::optional{static_cast<int>(*frame)} : std::nullopt;
}

}  // namespace segue
