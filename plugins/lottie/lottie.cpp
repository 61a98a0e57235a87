#include <segue/plugins/lottie.hpp>

#include <algorithm>

#include "importing/budget.hpp"
#include "importing/heaviest.hpp"
#include "importing/json_fields.hpp"
#include "importing/name_list.hpp"

namespace segue {
namespace {

using namespace importing;

constexpr const char* format = "Lottie";

/// Exporters write frames as rounded products, so that the same frame can differ by this much.
constexpr double frame_slack = 1e-3;

/// Frames from `from` to `to`, or one instant.
struct Marker {
  std::string name;
  double from = 0;
  double to = 0;
};

/// A marker's comment is its name, or an object that holds its name.
std::string read_name(const Json& marker) {
  std::string comment = text_field(marker, "cm", "");
  const Result<Json> payload = parse_json(comment, {});
  const Json* name = payload ? payload->find("name") : nullptr;
  return name != nullptr && name->kind == Json::Kind::string ? name->text : comment;
}

/// The markers, cut to the part of the animation that is shown.
std::vector<Marker> read_markers(const Json& animation, const Marker& whole,
                                 Diagnostics& warnings) {
  std::vector<Marker> markers;
  NameList outside;
  for (const Json& json : items_field(animation, "markers", Json::Kind::array)) {
    const double from = number_field(json, "tm");
    const double frames = number_field(json, "dr", 0);
    if (frames < 0) refuse_at(json, "\"dr\" must not be negative");
    Marker marker{read_name(json), std::clamp(from, whole.from, whole.to),
                  std::clamp(from + frames, whole.from, whole.to)};
    if (frames > 0 ? marker.from < marker.to : std::abs(marker.from - from) < frame_slack) {
      markers.push_back(std::move(marker));
    } else {
      outside.add(marker.name);
    }
  }
  outside.warn(warnings, "markers outside the animation's frames are left out");
  return markers;
}

/// The animation's layers are gone at its out point, so the track stops at `last_frame`.
RawClip to_clip(const Marker& range, double rate, double last_frame) {
  const double end = std::clamp(last_frame, range.from, range.to);
  return {.name = range.name,
          .duration = checked_duration((range.to - range.from) / rate, range.name),
          .frames = {{0, (end - range.from) / rate}, {range.from, end}, false, format}};
}

/// The `points`, which are in order, that lie in `range` or on its ends.
std::vector<RawEvent> events_in(const Marker& range, std::span<const Marker> points,
                                Budget& budget) {
  std::vector<RawEvent> events;
  auto point = std::ranges::lower_bound(points, range.from - frame_slack, {}, &Marker::from);
  for (; point != points.end() && point->from <= range.to + frame_slack; ++point) {
    budget.spend(16 + point->name.size());
    const double phase = (point->from - range.from) / (range.to - range.from);
    events.push_back({point->name, std::clamp(phase, 0.0, 1.0)});
  }
  return events;
}

RawAsset read_animation(const ImportRequest& request) {
  const Json animation = or_refuse(parse_json(request.bytes, path_text(request.path)));
  const double rate = number_field(animation, "fr");
  const Marker whole{path_text(request.path.stem()), number_field(animation, "ip", 0),
                     number_field(animation, "op")};
  if (rate <= 0) refuse_at(*animation.find("fr"), "the frame rate must be above 0");
  if (whole.to <= whole.from) refuse_at(*animation.find("op"), "\"op\" must lie after \"ip\"");

  RawAsset asset;
  std::vector<Marker> ranges{whole};
  std::vector<Marker> points;
  for (Marker& marker : read_markers(animation, whole, asset.warnings)) {
    (marker.from < marker.to ? ranges : points).push_back(std::move(marker));
  }
  std::ranges::stable_sort(points, {}, &Marker::from);
  // The whole comes last, so that a marker named like the file keeps its name.
  std::ranges::rotate(ranges, ranges.begin() + 1);

  Budget budget{request.bytes.size()};
  for (const Marker& range : ranges) {
    asset.clips.push_back(to_clip(range, rate, whole.to - 1));
    asset.clips.back().events = events_in(range, points, budget);
  }
  return asset;
}

bool is_lottie(std::string_view bytes) { return has_outer_key(bytes, {"fr", "op"}); }

}  // namespace

Importer lottie_importer() { return {format, {".json"}, entry_point<read_animation>, is_lottie}; }

std::optional<double> lottie_frame(std::span<const Clip> clips, const Mix& mix) {
  return heaviest_frame(clips, mix, format);
}

}  // namespace segue
