#include "clip.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "fields.hpp"
#include "importing/fit.hpp"
#include "importing/name_list.hpp"
#include "importing/rotations.hpp"
#include "solver.hpp"

namespace segue::mmd {
namespace {

using namespace importing;

/// In MMD's units, of which a character is about twenty tall.
constexpr double translation_tolerance = 2e-4;

/// Gives each track's keys to the first of `parts` whose name, cut to `size` bytes as a VMD cuts
/// it, is the track's. A track that matches none adds a part.
template <class Key, class Part>
std::vector<std::vector<Key>> match(std::vector<Track<Key>> tracks, std::vector<Part>& parts,
                                    std::size_t size) {
  const Converter encode{"UTF-8", "CP932"};
  const Converter decode{"CP932", "UTF-8"};
  std::unordered_map<std::string, std::size_t> indices;
  for (std::size_t i = 0; i < parts.size(); ++i) indices.emplace(parts[i].name, i);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    indices.emplace(decode(encode(parts[i].name).substr(0, size)), i);
  }
  std::vector<std::vector<Key>> keys(parts.size());
  for (Track<Key>& track : tracks) {
    if (const auto found = indices.find(track.name); found != indices.end()) {
      keys[found->second] = std::move(track.keys);
    } else {
      parts.push_back({std::move(track.name)});
      keys.push_back(std::move(track.keys));
    }
  }
  return keys;
}

/// `keys`, plus `share` of `added`. Both are piecewise linear, so the sum is exact.
std::vector<MorphKey> sum(const std::vector<MorphKey>& keys, const std::vector<MorphKey>& added,
                          double share) {
  std::vector<double> times;
  add_knots(keys, times);
  add_knots(added, times);
  if (times.empty()) times.push_back(0);
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  std::vector<MorphKey> total;
  total.reserve(times.size());
  for (const double time : times) {
    total.push_back({time, (keys.empty() ? 0 : sample(keys, time)) + share * sample(added, time)});
  }
  return total;
}

/// As in MMD, a group inside a group does nothing.
void add_groups_to_members(const Model& model, BoundMotion& motion, Budget& budget) {
  for (std::size_t group = 0; group < model.morphs.size(); ++group) {
    if (motion.morphs[group].empty()) continue;
    for (const auto& [morph, share] : model.morphs[group].members) {
      if (!model.morphs[morph].members.empty()) continue;
      motion.morphs[morph] = sum(motion.morphs[morph], motion.morphs[group], share);
      budget.spend(8 * motion.morphs[morph].size());
    }
  }
}

BoundMotion bind(Motion motion, Model& model, Budget& budget) {
  BoundMotion bound;
  bound.bones = match(std::move(motion.bones), model.bones, key_name_size);
  // A switch for a goal that the model lacks loses nothing.
  std::vector<Bone> goals = model.bones;
  bound.ik_switches = match(std::move(motion.ik_switches), goals, switch_name_size);
  bound.morphs = match(std::move(motion.morphs), model.morphs, key_name_size);
  add_groups_to_members(model, bound, budget);
  return bound;
}

/// A translation and a rotation curve for each of the group's bones.
std::vector<RawCurve> fit_group(const Model& model, const BoundMotion& motion,
                                const BoneGroup& group, std::span<Placement> locals,
                                Budget& budget) {
  std::vector<FitTarget> targets;
  for (const int bone : group.bones) {
    targets.push_back({bone, Channel::translation, translation_tolerance});
    targets.push_back({bone, Channel::rotation, rotation_tolerance});
  }
  Solver solver{model, motion, group, locals, budget};
  const auto evaluate = [&](double time, std::span<glm::dvec4> values) {
    solver.pose(time);
    for (std::size_t i = 0; const int bone : group.bones) {
      values[i++] = {locals[bone].translation, 0};
      values[i++] = to_xyzw(locals[bone].rotation);
    }
  };
  return fit_curves(targets, solver.knots(), evaluate, budget);
}

/// A partial motion skips curves with one key, so a still bone keeps as few as the file gave it.
void restore_single_keys(const BoundMotion& motion, RawClip& clip) {
  for (RawCurve& curve : clip.curves) {
    const bool still = curve.values.size() == 2 && curve.values[0] == curve.values[1];
    if (!still || motion.bones[curve.target].size() > 1) continue;
    curve.times = {0};
    curve.values.resize(1);
  }
}

void add_joint_curves(const Model& model, const BoundMotion& motion, RawClip& clip,
                      Budget& budget) {
  std::vector<Placement> locals(model.bones.size());
  for (const BoneGroup& group : group_bones(model, motion, budget)) {
    std::ranges::move(fit_group(model, motion, group, locals, budget),
                      std::back_inserter(clip.curves));
  }
  restore_single_keys(motion, clip);
}

void add_morph_curves(const Model& model, const BoundMotion& motion, RawAsset& asset) {
  NameList unplayable;
  for (int morph = 0; std::cmp_less(morph, model.morphs.size()); ++morph) {
    if (motion.morphs[morph].empty()) continue;
    RawCurve& curve = asset.clips[0].curves.emplace_back(RawCurve{morph, Channel::morph});
    for (const auto& [time, weight] : motion.morphs[morph]) {
      curve.times.push_back(static_cast<float>(time));
      curve.values.emplace_back(weight, 0, 0, 0);
      if (weight != 0 && !model.morphs[morph].playable) unplayable.add(model.morphs[morph].name);
    }
  }
  unplayable.warn(asset.warnings, "flip and impulse morphs get their weight, but move nothing");
}

}  // namespace

RawAsset fit_motion(Model model, Motion motion, const std::string& name, Budget& budget) {
  const double duration = checked_duration(motion.duration, name);
  Diagnostics warnings = std::move(motion.warnings);
  const BoundMotion bound = bind(std::move(motion), model, budget);
  RawAsset asset = to_rig(model);
  asset.warnings = std::move(warnings);
  asset.clips.push_back({.name = name, .duration = duration});
  add_joint_curves(model, bound, asset.clips[0], budget);
  add_morph_curves(model, bound, asset);
  return asset;
}

}  // namespace segue::mmd
