#include <cmath>
#include <set>

#include <fmt/format.h>

#include "limits.hpp"
#include "load/loading.hpp"

namespace segue {
namespace {

constexpr std::size_t bytes_beside_a_name = 64;

/// Files hold durations as floats. One that is a whole number of frames, at any common frame rate,
/// but for that rounding is made exact, so that a 0.8 s clip ends at 0.8 s.
Time clip_length(double seconds) {
  constexpr double frames_a_second = 7200;
  const double snapped = std::round(seconds * frames_a_second) / frames_a_second;
  return to_time(std::abs(snapped - seconds) <= seconds * 2e-7 ? snapped : seconds);
}

ClipId add_clip(Loading& loading, RawClip raw, Time length) {
  Definition& definition = loading.definition;
  const auto id = id_at<ClipId>(definition.clips.size());
  Clip& clip = definition.clips.emplace_back(Clip{raw.name, length, {}, raw.frames});
  for (const RawEvent& event : raw.events) {
    clip.events.push_back({event.name, event.at, event.until});
  }
  definition.clip_ids.try_emplace(raw.name, id);
  if (!raw.alias.empty()) definition.clip_ids.try_emplace(raw.alias, id);
  loading.asset.clips.push_back(std::move(raw));
  return id;
}

/// Imports each asset once, and notes each clip under its own name in the files that name its
/// asset.
class Importing {
 public:
  explicit Importing(Loading& loading) : loading_{loading} {}

  /// Returns the places of the asset's clips among all that are imported.
  std::pair<std::size_t, std::size_t> add(const std::filesystem::path& path, GraphFile* file,
                                          Position at) {
    const auto [known, is_new] = numbers_.try_emplace(path, assets_.size());
    const std::size_t which = known->second;
    if (is_new) {
      loading_.asset_files.push_back(path);
      firsts_.push_back(clips_);
      assets_.push_back(import(path, file, at));
      clips_ += assets_.back().asset.clips.size();
    }
    if (file != nullptr) name_clips(which, *file, at);
    return {firsts_[which], firsts_[which] + assets_[which].asset.clips.size()};
  }

  [[nodiscard]] std::size_t clips() const { return clips_; }

  /// Returns the clips, and leaves the rest in the load's asset.
  std::vector<RawClip> finish() {
    if (!loading_.lacks_assets) {
      Result<RawAsset> asset = loading_.supplier.assemble(std::move(assets_));
      if (asset) {
        loading_.asset = std::move(*asset);
        return std::exchange(loading_.asset.clips, {});
      }
      for (Diagnostic& problem : asset.error()) loading_.problems.add(std::move(problem));
      loading_.lacks_assets = true;
    }
    for (GraphFile& file : loading_.files) file.clips.clear();
    return {};
  }

 private:
  void name_clips(std::size_t asset, GraphFile& file, Position at) {
    for (std::size_t id = firsts_[asset]; const RawClip& clip : assets_[asset].asset.clips) {
      name_bytes_ += bytes_beside_a_name + clip.name.size() + clip.alias.size();
      if (name_bytes_ > max_clip_name_bytes) {
        return loading_.problems.limit(
            file.at(at), fmt::format("the clips' names take more than {} MiB, counting an asset's "
                                     "again each time that it is named",
                                     max_clip_name_bytes >> 20));
      }
      file.clips.try_emplace(clip.name, id_at<ClipId>(id));
      if (!clip.alias.empty()) file.clips.try_emplace(clip.alias, id_at<ClipId>(id));
      ++id;
    }
  }

  NamedAsset import(const std::filesystem::path& path, const GraphFile* file, Position at) {
    Result<NamedAsset> asset = loading_.supplier.import(path, assets_);
    if (asset) return std::move(*asset);
    loading_.lacks_assets = true;
    for (Diagnostic& problem : asset.error()) {
      // A name that leads nowhere is the graph file's problem.
      if (file != nullptr && (problem.code == "unreadable-file" ||
                              problem.code == "unknown-format" || problem.code == "baked-file")) {
        loading_.problems.error(file->at(at), problem.code,
                                fmt::format("{}: {}", problem.file, problem.message));
      } else {
        loading_.problems.add(std::move(problem));
      }
    }
    return {};
  }

  Loading& loading_;
  std::vector<NamedAsset> assets_;
  std::map<std::filesystem::path, std::size_t> numbers_;  ///< In `assets_`.
  std::vector<std::size_t> firsts_;                       ///< The id of each asset's first clip.
  std::size_t clips_ = 0;
  std::size_t name_bytes_ = 0;
};

/// The clip that an entry with a duration stands for. Files that agree on one share it.
std::optional<ClipId> declare_clip(Loading& loading, GraphFile& file, const std::string& name,
                                   const Placed<double>& duration) {
  const Time length = to_time(duration.value);
  if (const auto imported = file.clips.find(name); imported != file.clips.end()) {
    const Time own = loading.definition.clip(imported->second).length;
    if (std::chrono::abs(own - length) < to_time(shortest_length)) return imported->second;
    loading.problems.error(
        file.at(duration.at), "clip-duration",
        fmt::format("\"{}\" lasts {:.4g} s in its asset; to change that, give its state a speed",
                    name, to_seconds(own)));
    return std::nullopt;
  }
  const auto known = loading.definition.clip_ids.find(name);
  const bool agrees = known != loading.definition.clip_ids.end() &&
                      loading.definition.clip(known->second).length == length;
  return file.clips[name] =
             agrees ? known->second
                    : add_clip(loading, {.name = name, .duration = duration.value}, length);
}

void add_declared(Loading& loading, GraphFile& file, bool with_durations) {
  for (const auto& [name, entry] : file.spec.clips) {
    if (static_cast<bool>(entry.value.duration) != with_durations) continue;
    const std::optional<ClipId> id = with_durations
                                         ? declare_clip(loading, file, name, entry.value.duration)
                                         : loading.find_clip({&file}, {name, entry.at});
    if (!id) continue;
    std::vector<ClipEvent>& events = loading.definition.clips[index(*id)].events;
    for (const EventSpec& event : entry.value.events) {
      events.push_back({event.name, event.at, event.until});
    }
  }
}

/// Puts the events in order, once each, and lists where they fire.
std::vector<Mark> marks_of(std::vector<ClipEvent>& events) {
  std::ranges::stable_sort(events, {}, &ClipEvent::at);
  std::set<std::tuple<std::string, double, double>> seen;
  std::erase_if(events,
                [&](const ClipEvent& e) { return !seen.emplace(e.name, e.at, e.until).second; });

  std::vector<Mark> marks;
  for (std::uint32_t i = 0; i < events.size(); ++i) {
    marks.push_back({events[i].at, i, false});
    if (events[i].is_span()) marks.push_back({events[i].until, i, true});
  }
  // At one phase, spans end before others start, but a span of no length ends after its own start.
  std::ranges::stable_sort(marks, {}, [&](const Mark& mark) {
    return std::pair{mark.phase, !mark.ends_span || events[mark.event].at == mark.phase};
  });
  return marks;
}

}  // namespace

void load_clips(Loading& loading) {
  Definition& definition = loading.definition;
  Importing importing{loading};
  for (GraphFile& file : loading.files) {
    for (const Name& name : file.spec.assets) {
      importing.add(loading.supplier.locate(file.path, name.value), &file, name.at);
    }
  }
  const std::size_t named = importing.clips();
  std::vector<std::pair<std::size_t, std::size_t>> more;
  more.reserve(loading.options.more_assets.size());
  for (const std::filesystem::path& path : loading.options.more_assets) {
    more.push_back(importing.add(path.lexically_normal(), nullptr, {}));
  }

  // The clips of further assets come last, so that they change no other clip's id.
  std::vector<RawClip> clips = importing.finish();
  const auto add_imported = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < std::min(end, clips.size()); ++i) {
      const Time length = clip_length(clips[i].duration);
      add_clip(loading, std::move(clips[i]), length);
    }
  };
  add_imported(0, named);
  for (const bool with_durations : {true, false}) {
    for (GraphFile& file : loading.files) add_declared(loading, file, with_durations);
  }
  for (const Clip& clip : definition.clips) {
    const std::string summary =
        fmt::format("{} {} {}", clip.name, clip.length.count(), clip.events.size());
    definition.fingerprint = hash_text(summary, definition.fingerprint);
  }
  const std::size_t declared = definition.clips.size() - named;
  add_imported(named, clips.size());
  for (const auto& [first, end] : more) {
    std::vector<ClipId>& ids = loading.more_clips.emplace_back();
    for (std::size_t i = first; i < end; ++i) {
      ids.push_back(id_at<ClipId>(i < named ? i : i + declared));
    }
  }

  for (Clip& clip : definition.clips) {
    ClipLogic& logic = definition.clip_logic.emplace_back(ClipLogic{marks_of(clip.events)});
    for (const ClipEvent& event : clip.events) logic.event_names.insert(event.name);
  }
  for (int i = 0; const RawJoint& joint : loading.asset.joints) {
    loading.joint_ids.try_emplace(joint.name, i++);
  }
  definition.joints = loading.asset.joints.size();
  definition.morphs = loading.asset.morphs.size();
}

}  // namespace segue
