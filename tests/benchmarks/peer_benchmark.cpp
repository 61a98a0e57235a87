// segue's whole frame beside ozz-animation's sampling, blending and local-to-model alone.
//
// The two take turns, so that both meet the same noise. Times are medians of processor time, in
// nanoseconds a character. Other programs' use of the last cache slows the peer more than it does
// segue, so `at_their_best` compares the quickest turn of each, and 32 characters barely use it.

#include <algorithm>
#include <ctime>

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include "benchmarks/peer_crowd.hpp"
#include "benchmarks/pose_scenes.hpp"
#include "pose/gltf_files.hpp"
#include "pose/plain_pose.hpp"
#include "pose/rigs.hpp"

namespace segue::bench {
namespace {

/// The peer blends rotations along straight lines, so the two differ by more than their
/// compression.
constexpr float agreement = 0.02F;

struct Trial {
  const char* name;
  Scene scene;
  bool singly = false;
  std::int64_t instruction_set = 0;  ///< 0 for the widest.
};

/// Times a run of frames, after some that warm the caches.
template <class Frame>
double nanoseconds_each(std::size_t characters, Frame frame) {
  const std::size_t frames = std::max<std::size_t>(2, 4000 / characters);
  for (int warming = 0; warming < 3; ++warming) frame();
  const std::clock_t start = std::clock();
  for (std::size_t i = 0; i < frames; ++i) frame();
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return seconds * 1e9 / static_cast<double>(frames * characters);
}

/// Gives the peer a twin of each character, at the same phases.
void add_twins(Troupe& troupe, PeerCrowd& peer) {
  troupe.frame();
  std::vector<std::vector<Play>> earlier;
  for (const Mix& mix : troupe.mixes()) earlier.emplace_back(mix.plays.begin(), mix.plays.end());
  troupe.frame();
  for (std::size_t i = 0; const Mix& mix : troupe.mixes()) peer.add(mix, earlier[i++]);
}

/// Runs both on for ten frames. The greatest distance between twin joints, in rig sizes.
float difference(Troupe& troupe, PeerCrowd& peer, float size) {
  for (int frame = 0; frame < 10; ++frame) {
    troupe.frame();
    peer.frame();
  }
  float worst = 0;
  for (std::size_t i = 0; i < troupe.crowd.size(); ++i) {
    worst = test::worse(worst, test::worst_distance(troupe.matrices_of(i), peer.matrices(i)));
  }
  return worst / size;
}

void side_by_side(benchmark::State& state, const Trial& trial) {
  const test::HeldTo held{trial.instruction_set};
  const test::Subject subject{test::import_gltf(test::gltf_path(trial.scene.cast->file))};
  Troupe troupe{trial.scene};
  PeerCrowd peer{subject.asset};
  add_twins(troupe, peer);
  const float apart = difference(troupe, peer, test::rest_extent(subject.asset));
  // The peer adds rotations in the joint's frame and segue in its parent's, so those cannot agree.
  if (trial.scene.layers < 2 && !(apart < agreement)) state.SkipWithError("the poses differ");

  std::vector<double> ours;
  std::vector<double> theirs;
  const auto frame = trial.singly ? &Troupe::frame_singly : &Troupe::frame;
  for ([[maybe_unused]] auto round : state) {
    ours.push_back(nanoseconds_each(trial.scene.characters, [&] { (troupe.*frame)(); }));
    theirs.push_back(nanoseconds_each(trial.scene.characters, [&] { peer.frame(); }));
  }
  if (ours.empty()) return;
  state.counters = {{"segue_ns", median(ours)},
                    {"ozz_ns", median(theirs)},
                    {"times_as_fast", median(theirs) / median(ours)},
                    {"at_their_best", std::ranges::min(theirs) / std::ranges::min(ours)}};
  if (trial.scene.layers < 2) state.counters["difference"] = apart;
  state.SetLabel(std::string{pose_instruction_set()});
}

void clip_memory(benchmark::State& state, const Cast& cast) {
  const test::Subject subject{test::import_gltf(test::gltf_path(cast.file))};
  const auto ours = static_cast<double>(subject.rig.clip_bytes());
  double theirs = 0;
  for ([[maybe_unused]] auto round : state) {
    theirs = static_cast<double>(PeerCrowd{subject.asset}.clip_bytes());
  }
  state.counters = {
      {"segue_bytes", ours}, {"ozz_bytes", theirs}, {"times_as_large", ours / theirs}};
}

[[maybe_unused]] const bool registered = [] {
  for (const Cast& cast : casts) {
    if (!is_installed(cast)) continue;
    const auto name = [&](const char* trial) { return std::string{cast.name}.append("/") + trial; };
    for (const Trial& trial :
         {Trial{"one_clip", {&cast, 1000, 1}}, Trial{"two_clips", {&cast}},
          Trial{"three_clips", {&cast, 1000, 3}}, Trial{"two_clips_singly", {&cast}, true},
          Trial{"one_character", {&cast, 1}, true}, Trial{"crowd_of_one", {&cast, 1}},
          Trial{"32_characters", {&cast, 32}}, Trial{"10000_characters", {&cast, 10'000}},
          Trial{"avx2", {&cast}, false, HWY_AVX2}, Trial{"masked", {&cast, 1000, 2, 1}},
          Trial{"masked_and_additive", {&cast, 1000, 2, 2}}}) {
      if ((hwy::SupportedTargets() & trial.instruction_set) != trial.instruction_set) continue;
      benchmark::RegisterBenchmark(name(trial.name).c_str(), side_by_side, trial)->Iterations(21);
    }
    benchmark::RegisterBenchmark(name("clip_memory").c_str(), clip_memory, cast)->Iterations(1);
  }
  return true;
}();

}  // namespace
}  // namespace segue::bench
