#include <algorithm>

#include <fmt/core.h>

#include <segue/scenario/json_text.hpp>
#include <segue/scenario/rounded.hpp>

#include "console.hpp"

namespace segue::command {
namespace {

constexpr std::size_t deepest_indent = 24;

struct InspectArguments {
  std::vector<std::string> assets;
  bool json = false;
};

JsonText to_json(const RawEvent& event) {
  JsonText object = JsonText::object({{"name", event.name}, {"at", event.at}});
  return event.until < 0 ? object : object.add("until", event.until);
}

JsonText to_json(const RawClip& clip, bool has_curves) {
  JsonText object = JsonText::object({{"name", clip.name}, {"duration", clip.duration}});
  if (!clip.alias.empty()) object.add("alias", clip.alias);
  if (has_curves) object.add("curves", clip.curves.size());
  return object.add("events",
                    JsonText::array(clip.events, [](const auto& event) { return to_json(event); }));
}

JsonText to_json(const RawAsset& asset, bool has_curves) {
  return JsonText::object({
      {"joints", JsonText::array(asset.joints, &RawJoint::name)},
      {"parents", JsonText::array(asset.joints, &RawJoint::parent)},
      {"morphs", JsonText::array(asset.morphs, &RawMorph::name)},
      {"clips",
       JsonText::array(asset.clips, [&](const auto& clip) { return to_json(clip, has_curves); })},
  });
}

/// As a tree: each joint under its parent.
void show_joints(const std::vector<RawJoint>& joints) {
  std::vector<std::vector<std::size_t>> children(joints.size());
  std::vector<std::pair<std::size_t, std::size_t>> to_show;
  for (std::size_t i = joints.size(); i-- > 0;) {
    if (joints[i].parent < 0) {
      to_show.emplace_back(i, 1);
    } else {
      children[static_cast<std::size_t>(joints[i].parent)].push_back(i);
    }
  }
  while (!to_show.empty()) {
    const auto [joint, depth] = to_show.back();
    to_show.pop_back();
    say(std::string(2 * std::min(depth, deepest_indent), ' ') + printable(joints[joint].name));
    for (const std::size_t child : children[joint]) to_show.emplace_back(child, depth + 1);
  }
}

void show_clip(const RawClip& clip) {
  std::string line = fmt::format("{:10.3f} s  {}", clip.duration, clip.name);
  if (!clip.alias.empty() && clip.alias != clip.name) line += fmt::format(" (or {})", clip.alias);
  say(printable(line));
  for (const RawEvent& event : clip.events) {
    say(printable(fmt::format("{:16}event {} at {}{}", "", event.name, rounded(event.at, 3),
                              event.until < 0 ? "" : " until " + rounded(event.until, 3))));
  }
}

/// The joints, morphs and clips of a loaded graph, without curves.
RawAsset parts_of(const Actor& actor) {
  RawAsset asset{.joints = {actor.rig.joints().begin(), actor.rig.joints().end()},
                 .morphs = {actor.rig.morphs().begin(), actor.rig.morphs().end()}};
  for (const Clip& clip : actor.graph.clips()) {
    RawClip& raw = asset.clips.emplace_back(RawClip{clip.name, {}, to_seconds(clip.length)});
    for (const auto& [name, at, until] : clip.events) raw.events.push_back({name, at, until});
  }
  return asset;
}

Exit inspect(const InspectArguments& arguments, const Registry& registry) {
  const std::vector<std::filesystem::path> files(arguments.assets.begin(), arguments.assets.end());
  const bool is_baked = files.size() == 1 && is_baked_file(files.front());
  const Result<RawAsset> asset =
      is_baked ? load(files.front(), registry).map(parts_of) : load_assets(files, registry);
  if (!asset) return complain(asset.error());
  complain(asset->warnings);
  if (arguments.json) {
    say(to_json(*asset, !is_baked).text());
    return Exit::ok;
  }
  say(counted(asset->joints.size(), "joint"));
  show_joints(asset->joints);
  say(counted(asset->morphs.size(), "morph"));
  for (const RawMorph& morph : asset->morphs) {
    say(printable(fmt::format("  {}, of {}", morph.name, morph.node)));
  }
  say(counted(asset->clips.size(), "clip"));
  std::ranges::for_each(asset->clips, show_clip);
  return Exit::ok;
}

}  // namespace

Subcommand inspect_command() {
  const auto arguments = std::make_shared<InspectArguments>();
  return {"inspect",
          "List the joints, morphs and clips of an asset",
          {
              {"ASSET", &arguments->assets,
               "An asset or a baked file, or a rig and then files of clips"},
              {"--json", &arguments->json, "Print one JSON object"},
          },
          [arguments](const Registry& registry) { return inspect(*arguments, registry); }};
}

}  // namespace segue::command
