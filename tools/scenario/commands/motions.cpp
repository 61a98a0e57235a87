// The commands that a recording holds for calls on motions. Each gives its call's arguments in
// order.

#include <array>

#include "commands/commands.hpp"

namespace segue::scenario {
namespace {

MotionId motion_id(Words& words) { return id_at<MotionId>(words.count("a motion's number")); }

LayerMode layer_mode(Words& words) { return static_cast<LayerMode>(words.number("a mode", 0, 3)); }

float layer_share(Words& words) { return static_cast<float>(words.number("a share", 0, 1)); }

/// The items after `keyword`, up to a `;`.
template <class Item>
std::vector<Item> list_of(Words& words, std::string_view keyword, Item (*read)(Words&)) {
  std::vector<Item> items;
  words.require(keyword);
  while (!words.problem() && !words.take(";")) items.push_back(read(words));
  return items;
}

Action add_motion(Words& words) {
  const Motion motion{.clip = words.clip(),
                      .name = words.word("a name"),
                      .loop = words.take("loop"),
                      .priority = words.number("a priority"),
                      .fade = words.seconds(),
                      .morph_fade = words.seconds(),
                      .root_motion = words.take("travels")};
  return [motion](Stage& stage) { stage.accept(stage.character().add_motion(motion)); };
}

Action change_motion(Words& words) {
  const MotionId motion = motion_id(words);
  return [motion, clip = words.clip()](Stage& stage) {
    stage.accept(stage.character().change_motion(motion, clip));
  };
}

Action remove_motion(Words& words) {
  return [motion = motion_id(words)](Stage& stage) {
    stage.accept(stage.character().remove_motion(motion));
  };
}

Action accelerate_motion(Words& words) {
  const MotionId motion = motion_id(words);
  const Acceleration acceleration{words.number("a speed"), words.seconds(),
                                  words.number("a clip time")};
  return [=](Stage& stage) {
    stage.accept(stage.character().accelerate_motion(motion, acceleration));
  };
}

Action style_motion(Words& words) {
  const MotionId motion = motion_id(words);
  const LayerStyle style{
      .mode = layer_mode(words),
      .reference = words.take("first-frame") ? LayerReference::first_frame : LayerReference::rest,
      .skips_single_keys = words.take("part"),
      .rate = layer_share(words),
      .mask = list_of(words, "mask", layer_share),
      .joint_modes = list_of(words, "joints", layer_mode),
      .morph_modes = list_of(words, "morphs", layer_mode)};
  return [=](Stage& stage) { stage.accept(stage.character().style_motion(motion, style)); };
}

}  // namespace

std::span<const StandardCommand> motion_commands() {
  static constexpr std::array<StandardCommand, 5> commands{{
      {"motion add", add_motion},
      {"motion change", change_motion},
      {"motion remove", remove_motion},
      {"motion accelerate", accelerate_motion},
      {"motion style", style_motion},
  }};
  return commands;
}

}  // namespace segue::scenario
