#include <cmath>
#include <set>

#include <fmt/format.h>

#include "load/loading.hpp"

namespace segue {
namespace {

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

  void add(const std::filesystem::path& path, GraphFile* file, Position at) {
    std::vector<std::filesystem::path>& paths = loading_.asset_files;
    const auto which = static_cast<std::size_t>(std::ranges::find(paths, path) - paths.begin());
    if (which == paths.size()) {
      paths.push_back(path);
      firsts_.push_back(clips_);
      assets_.push_back(import(path, file, at));
      clips_ += assets_.back().asset.clips.size();
    }
    if (file == nullptr) return;
    std::size_t id = firsts_[which];
    for (const RawClip& clip : assets_[which].asset.clips) {
      file->clips.try_emplace(clip.name, id_at<ClipId>(id));
      if (!clip.alias.empty()) file->clips.try_emplace(clip.alias, id_at<ClipId>(id));
      ++id;
    }
  }

  [[nodiscard]] std::size_t clips() const { return clips_; }

  /// Returns the clips, and leaves the rest in the load's asset.
  std::vector<RawClip> finish() {
    if (!loading_.lacks_assets) {
      Result<RawAsset> asset = assemble(std::move(assets_));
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
  NamedAsset import(const std::filesystem::path& path, const GraphFile* file, Position at) {
    Result<NamedAsset> asset =
        import_asset(path, loading_.definition.registry, loading_.options.read, assets_);
    if (asset) return std::move(*asset);
    loading_.lacks_assets = true;
    for (Diagnostic& problem : asset.error()) {
      // A name that leads nowhere is the graph file's problem.
      if (file != nullptr &&
          (problem.code == "unreadable-file" || problem.code == "unknown-format")) {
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
  std::vector<std::size_t> firsts_;  ///< The id of each asset's first clip.
  std::size_t clips_ = 0;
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

Result<NamedAsset> import_asset(const std::filesystem::path& path, const Registry& registry,
                                const ReadFile& read, std::span<const NamedAsset> earlier) {
  std::string extension = path_text(path.extension());
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  const Result<std::string> bytes = read(path, max_asset_bytes);
  if (!bytes) return tl::make_unexpected(bytes.error());

  ImportRequest request{path, *bytes, read};
  const auto rig =
      std::ranges::find_if(earlier, [](const NamedAsset& a) { return !a.asset.joints.empty(); });
  if (rig != earlier.end()) {
    request.rig = &rig->asset;
    request.rig_path = rig->file;
  }
  std::vector<std::string> formats;
  for (const Importer& importer : registry.importers) {
    formats.push_back(fmt::format("{} ({})", importer.name, fmt::join(importer.extensions, " ")));
    if (std::ranges::count(importer.extensions, extension) == 0) continue;
    if (importer.recognises != nullptr && !importer.recognises(*bytes)) continue;
    return importer.read(request).map([&](RawAsset&& asset) {
      return NamedAsset{path_text(path), std::move(asset)};
    });
  }
  // A file that is not even JSON is better told so than that it is no known kind of JSON.
  if (const Result<Json> json = extension == ".json" ? parse_json(*bytes, path_text(path)) : Json{};
      !json) {
    return tl::make_unexpected(json.error());
  }
  return failure(
      path_text(path), "unknown-format",
      fmt::format("no importer reads this file; there are: {}", fmt::join(formats, ", ")));
}

void load_clips(Loading& loading) {
  Definition& definition = loading.definition;
  Importing importing{loading};
  for (GraphFile& file : loading.files) {
    for (const Name& name : file.spec.assets) {
      importing.add(path_beside(definition.files[file.index], name.value), &file, name.at);
    }
  }
  const std::size_t named = importing.clips();
  for (const std::filesystem::path& path : loading.options.more_assets) {
    importing.add(path.lexically_normal(), nullptr, {});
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
  add_imported(named, clips.size());

  for (Clip& clip : definition.clips) definition.marks.push_back(marks_of(clip.events));
  definition.joints = loading.asset.joints.size();
  definition.morphs = loading.asset.morphs.size();
}

}  // namespace segue
