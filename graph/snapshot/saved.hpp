#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/runtime.hpp"

namespace segue {

/// A character's state as it lies in memory. It only means something with the graph that it is of.
struct Saved {
  Header header;
  Outlook outlook;
  std::vector<std::uint64_t> words;
  std::vector<OpenSpan> spans;
  std::vector<RunningMotion> motions;
  std::uint32_t motion_serial = 0;
  std::vector<GameText> texts;
};

/// Where a character stands, by names, which an edited graph can take up.
struct Outset {
  struct Playing {
    std::string state;
    std::string clip;  ///< If it is a one-shot of a clip.
    double phase = 0;
    Time blend_left{};
    float blend_done = 0;
    bool one_shot = false;
  };

  struct Standing {
    std::string graph;  ///< Its prefix, so that the root may be renamed.
    std::vector<Playing> playing;
    std::string resting;
    std::string target;
    Time ends = never;  ///< Of the current state, if all that it drives has arrived.
    Status status = Status::none;
    bool may_cut = false;
    bool settled = false;
    std::vector<std::pair<std::string, Time>> triggers;
  };

  struct Setting {
    std::string name;
    ValueType type{};
    double value = 0;
    std::string text;
  };

  std::uint64_t fingerprint = 0;
  std::vector<std::string> clips;
  std::vector<Standing> graphs;
  std::vector<Setting> variables;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> draws;
};

void save_into(const Runtime& runtime, Saved& saved);

/// Overwrites the state of a runtime whose graph is the one that `saved` is of.
void load_from(Runtime& runtime, const Saved& saved);

/// Whether a graph can take over the state of the one that `outset` is of just as it lies.
[[nodiscard]] bool has_same_layout(const Definition& definition, const Outset& outset);

/// Overwrites the state of a runtime of any graph: whole if that can be done, and else by names.
void take_up(Runtime& runtime, Saved saved, const Outset& outset);

}  // namespace segue
