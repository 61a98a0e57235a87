#include <segue/check/starter.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include <segue/check/check.hpp>
#include <segue/scenario/json_text.hpp>
#include <segue/scenario/words.hpp>

namespace segue::check {
namespace {

constexpr double blend_seconds = 0.2;
/// Words in the names of cycles, the best ones to rest in first.
constexpr std::array<std::string_view, 18> cyclic_words{
    "idle",    "standing", "wait",    "walk", "walking", "loop", "cycle",  "sitting", "run",
    "running", "jog",      "jogging", "fly",  "flying",  "swim", "sprint", "strafe",  "dance"};

struct Draft {
  enum class Kind : std::uint8_t { loop, travelling_loop, once };

  std::string name;
  const RawClip* clip = nullptr;  ///< Null for a state that plays nothing.
  Kind kind = Kind::once;
};

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/// `Armature|SitDown.001` gives `sit_down_001`.
std::string state_name(std::string_view clip) {
  clip.remove_prefix(clip.rfind('|') + 1);
  std::string name;
  char before = '_';
  for (const char c : clip) {
    const bool kept = is_upper(c) || is_lower(c) || (c >= '0' && c <= '9') || (c & 0x80) != 0;
    if (!name.empty() && name.back() != '_' && (!kept || (is_upper(c) && is_lower(before)))) {
      name += '_';
    }
    if (kept) name += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    before = c;
  }
  if (name.ends_with('_')) name.pop_back();
  return name.empty() ? "clip" : name;
}

/// The place in `cyclic_words` of the first that `name` has, or their number.
std::size_t cycle_rank(const std::string& name) {
  const std::string words = name == "stand" ? "_standing_" : '_' + name + '_';
  const auto is_there = [&](std::string_view word) {
    return words.find(fmt::format("_{}_", word)) != std::string::npos;
  };
  return static_cast<std::size_t>(std::ranges::find_if(cyclic_words, is_there) -
                                  cyclic_words.begin());
}

std::vector<Draft> draft_states(const RawAsset& asset) {
  std::vector<Draft> drafts;
  std::set<std::string> taken{"rest_pose"};
  std::map<std::string, int> repeats;
  for (const RawClip& clip : asset.clips) {
    const std::string stem = state_name(clip.alias.empty() ? clip.name : clip.alias);
    std::string name = stem;
    while (!taken.insert(name).second) name = fmt::format("{}_{}", stem, ++repeats[stem] + 1);

    const bool loops = asset.clips.size() == 1 || clip.duration < shortest_length ||
                       cycle_rank(name) < cyclic_words.size();
    drafts.push_back({name, &clip, loops ? Draft::Kind::loop : Draft::Kind::once});
  }
  return drafts;
}

/// Puts first the state that all others come back to: the plainest idle, or else the plainest loop.
std::vector<Draft> with_home_first(std::vector<Draft> drafts) {
  const auto home = std::ranges::min_element(drafts, {}, [](const Draft& draft) {
    return std::tuple{draft.kind, cycle_rank(draft.name), draft.name.size()};
  });
  if (home->kind == Draft::Kind::once) {
    drafts.insert(drafts.begin(), {"rest_pose", nullptr, Draft::Kind::loop});
  } else {
    std::rotate(drafts.begin(), home, home + 1);
  }
  return drafts;
}

std::string quoted_text(std::string_view text) { return JsonText{text}.text(); }

std::string state_text(const Draft& draft, const std::string& home) {
  std::string text = R"(    { "name": )" + quoted_text(draft.name);
  if (draft.clip == nullptr) return text + R"(, "controllers": [] })";
  text += R"(, "clip": )" + quoted_text(draft.clip->name);
  if (draft.kind == Draft::Kind::once) return text + R"(, "once": { "then": )" + home + " } }";
  text += R"(, "loop": true)";
  if (draft.kind == Draft::Kind::travelling_loop) text += R"(, "rootMotion": true)";
  if (quoted_text(draft.name) != home) text += R"(, "transitions": [{ "to": )" + home + " }]";
  return text + " }";
}

std::string graph_text(const std::vector<Draft>& drafts, const std::vector<std::string>& assets) {
  const std::string home = quoted_text(drafts.front().name);
  std::vector<std::string> states;
  std::vector<std::string> transitions;
  for (const Draft& draft : drafts) {
    states.push_back(state_text(draft, home));
    if (&draft == &drafts.front()) continue;
    transitions.push_back(
        fmt::format(R"(    {{ "from": {}, "to": {} }})", home, quoted_text(draft.name)));
  }
  return fmt::format(
      "// A state for each clip, all joined through the first. Clips that are named like cycles "
      "and\n"
      "// end as they begin loop; the others play once.\n"
      "{{\n  \"assets\": [{}],\n  \"defaults\": {{ \"duration\": {} }},\n"
      "  \"states\": [\n{}\n  ],\n  \"transitions\": [\n{}\n  ]\n}}\n",
      fmt::join(assets, ", "), blend_seconds, fmt::join(states, ",\n"),
      fmt::join(transitions, ",\n"));
}

std::string scenario_text(const std::vector<Draft>& drafts, const std::string& graph_file) {
  const auto plays = [](const Draft& draft) {
    if (draft.clip == nullptr) return std::string{};
    return fmt::format("expect weight {} 1\n", scenario::spell(draft.clip->name));
  };
  const std::string home = scenario::spell(drafts.front().name);
  std::string text = fmt::format("# Visits every state.\ngraph \"{}\"\nexpect state {}\n{}",
                                 graph_file, home, plays(drafts.front()));
  for (const Draft& draft : std::span{drafts}.subspan(1)) {
    const bool once = draft.kind == Draft::Kind::once;
    text += fmt::format("\nrequest {0}\nwait until {0} within 1\n{1}", scenario::spell(draft.name),
                        plays(draft));
    if (!once) text += fmt::format("request {}\n", home);
    text += fmt::format("wait until {} within {}\n", home,
                        std::min(std::ceil(once ? draft.clip->duration : 0) + 1, max_seconds));
  }
  return text;
}

/// A loop with a seam is tried with root motion, and then played once. Tells whether any had one.
bool mend_seams(const Actor& actor, std::vector<Draft>& drafts) {
  std::set<std::string> seamed;
  for (const Finding& finding : find_faults(actor)) {
    if (finding.diagnostic.code == "loop-seam") {
      seamed.insert(actor.graph.state(finding.state).name);
    }
  }
  for (Draft& draft : drafts) {
    if (!seamed.contains(draft.name)) continue;
    const bool may_travel = draft.kind == Draft::Kind::loop && actor.rig.joint_count() > 1;
    draft.kind = may_travel ? Draft::Kind::travelling_loop : Draft::Kind::once;
  }
  return !seamed.empty();
}

}  // namespace

std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
  std::error_code error;
  const auto whole = [&](const std::filesystem::path& path) {
    return std::filesystem::absolute(path, error).lexically_normal();
  };
  return whole(file).lexically_proximate(whole(folder / ".")).generic_string();
}

Result<Starter> make_starter(std::span<const std::filesystem::path> assets,
                             const std::filesystem::path& folder, const Registry& registry) {
  const Result<RawAsset> asset = load_assets(assets, registry);
  if (!asset) return tl::make_unexpected(asset.error());
  if (asset->clips.empty()) {
    return failure(assets.empty() ? "" : assets.front().string(), "no-clips",
                   "the asset has no clips; name the files that have its clips after it");
  }
  std::vector<std::string> asset_names;
  for (const auto& file : assets) asset_names.push_back(quoted_text(path_from(folder, file)));

  const std::string stem = assets.front().stem().string();
  Starter starter{(folder / (stem + ".graph.json")).lexically_normal(),
                  {},
                  (folder / (stem + ".scenario")).lexically_normal(),
                  {},
                  asset->warnings};
  const LoadOptions from_draft{[&](const std::filesystem::path& path, std::size_t limit) {
    return path == starter.graph_file ? Result<std::string>{starter.graph} : read_file(path, limit);
  }};
  for (std::vector<Draft> drafts = draft_states(*asset);;) {
    const std::vector<Draft> ordered = with_home_first(drafts);
    starter.graph = graph_text(ordered, asset_names);
    const Result<Actor> actor = load(starter.graph_file, registry, from_draft);
    if (!actor) return tl::make_unexpected(actor.error());
    if (mend_seams(*actor, drafts)) continue;
    starter.scenario = scenario_text(ordered, starter.graph_file.filename().string());
    return starter;
  }
}

}  // namespace segue::check
