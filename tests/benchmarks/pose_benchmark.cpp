// What each part of posing costs, on the first of the real rigs. `each` is seconds a character.

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include "benchmarks/pose_scenes.hpp"
#include "pose/gltf_files.hpp"
#include "pose/rigs.hpp"

namespace segue::bench {
namespace {

constexpr std::size_t characters = 1000;

template <class Work>
void time_each(benchmark::State& state, Work work) {
  for ([[maybe_unused]] auto round : state) {
    work();
    benchmark::ClobberMemory();
  }
  state.counters["each"] = {
      characters, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
  state.SetLabel(std::string{pose_instruction_set()});
}

void whole_frame(benchmark::State& state, std::int64_t instruction_set) {
  const test::HeldTo held{instruction_set};
  Troupe troupe{{}};
  time_each(state, [&] { troupe.frame(); });
}

template <class Matrix>
void output(benchmark::State& state, bool skinning, Detail detail) {
  const Troupe troupe{{}};
  const Rig& rig = troupe.actor.rig;
  const std::vector<Mix> mixes = troupe.mixes();
  std::vector<Matrix> matrices(characters * rig.joint_count());
  time_each(state, [&] {
    return skinning ? evaluate_skinnings(rig, mixes, 0, matrices, detail)
                    : evaluate_poses(rig, mixes, matrices, detail);
  });
}

/// What is put on top of two blended gaits.
enum class Extra { nothing, two_clips, layer, masked_layer, cut };

void with_extra(benchmark::State& state, Extra extra, LayerStyle style) {
  const Troupe troupe{{casts.data(), characters, 2, 1}};
  const Rig& rig = troupe.actor.rig;
  std::vector<Mix> mixes = troupe.mixes();
  if (extra == Extra::masked_layer) style = *mixes[0].layers[1].style;
  std::vector<std::array<Play, 4>> plays(characters);
  std::vector<std::array<Layer, 2>> layers(characters);
  // From one clip to the two gaits.
  const std::span<const Play> first = mixes[0].plays;
  const std::array sides{CutPlay{first[2], 1}, CutPlay{first[0], 1}, CutPlay{first[1], 1}};
  const Cut cut{{sides.data(), 1}, {&sides[1], 2}, 0.5F, 0.1F};
  for (std::size_t i = 0; i < characters; ++i) {
    const std::span<const Play> own = mixes[i].plays;
    plays[i] = {own[0], own[1], own[2], own[2]};
    layers[i] = {Layer{std::span{plays[i]}.first(extra == Extra::two_clips ? 4 : 2),
                       {&cut, extra == Extra::cut ? 1U : 0U}},
                 Layer{own.last(1), {}, &style}};
    mixes[i].layers =
        std::span{layers[i]}.first(extra == Extra::layer || extra == Extra::masked_layer ? 2 : 1);
  }
  std::vector<glm::mat4> matrices(characters * rig.joint_count());
  time_each(state, [&] { evaluate_poses(rig, mixes, matrices); });
}

void morphs(benchmark::State& state) {
  std::mt19937 random{1};
  const Rig rig = test::Subject{test::random_asset(random, 64)}.rig;
  std::vector<float> weights(rig.morphs().size());
  const LayerStyle style{LayerMode::multiply};
  time_each(state, [&] {
    for (std::size_t i = 0; i < characters; ++i) {
      const float time = static_cast<float>(i) / characters;
      const std::array plays{test::play(1, time), test::play(2, time)};
      const std::array layers{Layer{{plays.data(), 1}}, Layer{{&plays[1], 1}, {}, &style}};
      evaluate_morphs(rig, {layers}, weights);
    }
  });
}

void import_and_compile(benchmark::State& state, const Cast& cast) {
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(test::Subject{test::import_gltf(test::gltf_path(cast.file))});
  }
}

[[maybe_unused]] const bool registered = [] {
  using benchmark::RegisterBenchmark;
  RegisterBenchmark("64_morphs_multiplied", morphs);
  if (!is_installed(casts[0])) return false;
  for (const std::int64_t set : test::instruction_sets()) {
    RegisterBenchmark(std::string{"whole_frame/"}.append(hwy::TargetName(set)).c_str(), whole_frame,
                      set);
  }
  RegisterBenchmark("output/model_4x4", output<glm::mat4>, false, Detail{});
  RegisterBenchmark("output/model_3x4", output<glm::mat3x4>, false, Detail{});
  RegisterBenchmark("output/skinning_4x4", output<glm::mat4>, true, Detail{});
  RegisterBenchmark("output/skinning_3x4", output<glm::mat3x4>, true, Detail{});
  RegisterBenchmark("output/model_24_joints", output<glm::mat4>, false, Detail{24});
  RegisterBenchmark("output/skinning_24_joints", output<glm::mat4>, true, Detail{24});
  RegisterBenchmark("plus/nothing", with_extra, Extra::nothing, LayerStyle{});
  RegisterBenchmark("plus/two_clips", with_extra, Extra::two_clips, LayerStyle{});
  RegisterBenchmark("plus/masked_layer", with_extra, Extra::masked_layer, LayerStyle{});
  RegisterBenchmark("plus/replacing_layer", with_extra, Extra::layer, LayerStyle{});
  RegisterBenchmark("plus/layer_at_half_rate", with_extra, Extra::layer, LayerStyle{.rate = 0.5F});
  RegisterBenchmark("plus/additive_layer", with_extra, Extra::layer, LayerStyle{LayerMode::add});
  RegisterBenchmark("plus/inertial_entry", with_extra, Extra::cut, LayerStyle{});
  for (const Cast& cast : casts) {
    RegisterBenchmark(std::string{"load/"}.append(cast.name).c_str(), import_and_compile, cast)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace segue::bench
