#include <segue/plugins/messages.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <segue/graph/suggestion.hpp>

namespace segue {
namespace {

using Verb = MotionMessage::Verb;
using Scope = Configuration::Scope;

/// Gives the named joints or morphs a mode of their own.
template <class Part>
Result<void> set_modes(const Configuration& configuration, std::span<const Part> parts,
                       std::string_view kind, LayerMode others, std::vector<LayerMode>& modes) {
  modes.resize(parts.size(), others);
  for (const std::string& name : configuration.names) {
    bool found = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].name != name) continue;
      modes[i] = *configuration.mode;
      found = true;
    }
    if (found) continue;
    Suggestion suggestion{name};
    for (const Part& part : parts) suggestion.consider(part.name);
    return failure({}, fmt::format("unknown-{}", kind),
                   fmt::format(R"(no {} "{}"{})", kind, name, suggestion.text()));
  }
  return {};
}

Result<void> configure(LayerStyle& style, const Configuration& configuration, const Rig& rig) {
  if (configuration.scope == Scope::joints) {
    return set_modes(configuration, rig.joints(), "joint", style.mode, style.joint_modes);
  }
  if (configuration.scope == Scope::morphs) {
    return set_modes(configuration, rig.morphs(), "morph", style.mode, style.morph_modes);
  }
  if (configuration.rate) style.rate = static_cast<float>(*configuration.rate);
  if (configuration.mode) {
    style.mode = *configuration.mode;
    style.joint_modes.clear();
    style.morph_modes.clear();
  }
  return {};
}

/// Adds a motion in place of the one with its alias, if there is one.
Result<void> add(const MotionMessage& message, ClipId clip, Character& character) {
  Motion motion = message.motion;
  motion.name = message.alias;
  motion.clip = clip;
  const MotionId replaced = character.find_motion(message.alias);
  return character.add_motion(std::move(motion)).and_then([&](MotionId) {
    return replaced == MotionId::none ? Result<void>{} : character.remove_motion(replaced);
  });
}

/// The name of the clip in `file`, which is the last of the further assets that `actor` was given.
Result<std::string> only_clip(const std::filesystem::path& file, const Actor& actor) {
  const std::vector<ClipId>& clips = actor.more_clips.back();
  if (clips.size() == 1) return actor.graph.clip(clips.front()).name;
  return failure(path_text(file), "motion-message",
                 "the file does not hold exactly one clip; list it among the graph's assets, and "
                 "name the clip");
}

}  // namespace

Result<void> MotionPlayer::send(const MotionMessage& message, Character& character, Actor& actor,
                                const std::filesystem::path& folder) {
  const auto clip_for = [&](const Motion& motion) {
    return prepare_clip(message.source, motion.root_motion, folder, character, actor);
  };
  if (message.verb == Verb::add) {
    return clip_for(message.motion).and_then([&](ClipId clip) {
      return add(message, clip, character);
    });
  }
  const MotionId motion = character.find_motion(message.alias);
  if (motion == MotionId::none) {
    return failure({}, "unknown-motion",
                   fmt::format(R"(no motion "{}" is playing)", message.alias));
  }
  switch (message.verb) {
    case Verb::change:
      return clip_for(*character.motion(motion)).and_then([&](ClipId clip) {
        return character.change_motion(character.find_motion(message.alias), clip);
      });
    case Verb::reset:
      return character.change_motion(motion, character.motion(motion)->clip);
    case Verb::remove:
      return character.remove_motion(motion);
    case Verb::accelerate:
      return character.accelerate_motion(motion, message.acceleration);
    default:
      LayerStyle style = character.motion(motion)->style;
      return configure(style, message.configuration, actor.rig).and_then([&] {
        return character.style_motion(motion, std::move(style));
      });
  }
}

Result<ClipId> MotionPlayer::prepare_clip(const std::string& source, bool root_motion,
                                          const std::filesystem::path& folder, Character& character,
                                          Actor& actor) {
  const std::filesystem::path file = path_beside(folder / "", source);
  const auto known = clip_of_file_.find(file);
  std::string name = known == clip_of_file_.end() ? source : known->second;
  LoadOptions options = options_;
  std::optional<Actor> grown;
  const auto grow = [&] {
    return load(actor.graph.files().front(), registry_, options).map([&](Actor loaded) {
      grown = std::move(loaded);
    });
  };

  Result<ClipId> loaded = actor.graph.find_clip(name);
  if (!loaded && !file.has_extension()) return loaded;
  if (!loaded) {
    options.more_assets.push_back(file);
    const Result<std::string> added = grow().and_then([&] { return only_clip(file, *grown); });
    if (!added) return tl::make_unexpected(added.error());
    name = *added;
  }
  if (root_motion && std::ranges::count(options.root_motion_clips, name) == 0) {
    options.root_motion_clips.push_back(name);
    if (const Result<void> pinned = grow(); !pinned) return tl::make_unexpected(pinned.error());
  }
  if (!grown) return loaded;

  return character.reload(grown->graph).and_then([&] {
    actor = std::move(*grown);
    options_ = std::move(options);
    if (!loaded) clip_of_file_[file] = name;
    return actor.graph.find_clip(name);
  });
}

}  // namespace segue
