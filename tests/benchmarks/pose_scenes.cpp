#include "benchmarks/pose_scenes.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "pose/gltf_files.hpp"

namespace segue::bench {
namespace {

constexpr double frame_seconds = 1.0 / 60;

std::string graph_text(std::string_view plays, const Cast& cast, std::string_view graphs = "") {
  return fmt::format(R"({{"assets": ["{}"], "graphs": [{}],
      "states": [{{"name": "move", "loop": true, "startPhase": "random", {}}}]}})",
                     cast.file, graphs, plays);
}

std::string clip_text(std::string_view clip) { return fmt::format(R"("clip": "{}")", clip); }

std::map<std::string, std::string> graph_files(const Scene& scene) {
  const Cast& cast = *scene.cast;
  std::vector<std::string> points;
  for (const std::string_view gait : std::span{cast.gaits}.first(scene.clips)) {
    points.push_back(fmt::format(R"({{"play": "{}", "weight": "1"}})", gait));
  }
  const std::array<std::string, 2> layers{
      fmt::format(R"({{"name": "upper", "file": "upper.json", "mask": ["{}"]}})", cast.upper_body),
      R"({"name": "added", "file": "added.json", "mode": "add", "reference": "first-frame"})"};
  const std::string gaits =
      scene.clips == 1 ? clip_text(cast.gaits[0])
                       : fmt::format(R"("blend": {{"points": [{}]}})", fmt::join(points, ","));
  return {{"scene.json",
           graph_text(gaits, cast,
                      fmt::to_string(fmt::join(std::span{layers}.first(scene.layers), ",")))},
          {"upper.json", graph_text(clip_text(cast.masked_clip), cast)},
          {"added.json", graph_text(clip_text(cast.additive_clip), cast)}};
}

Actor load_scene(const Scene& scene) {
  const auto files = graph_files(scene);
  const auto read = [&](const std::filesystem::path& path, std::size_t limit) {
    const auto file = files.find(path.filename().string());
    return file == files.end() ? read_file(path, limit) : file->second;
  };
  Result<Actor> actor = load(test::gltf_path("scene.json"), standard_registry(), {read});
  if (!actor) throw std::runtime_error{to_string(actor.error())};
  return std::move(*actor);
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

bool is_installed(const Cast& cast) { return exists(test::gltf_path(cast.file)); }

Troupe::Troupe(const Scene& scene, ParallelFor parallel_for)
    : actor{load_scene(scene)},
      crowd{actor.graph, actor.rig, std::move(parallel_for)},
      matrices_(scene.characters * actor.rig.joint_count()) {
  for (std::size_t seed = 0; seed < scene.characters; ++seed) {
    characters_.push_back(crowd.find(crowd.add(seed).value()));
  }
}

void Troupe::frame() { crowd.update(frame_seconds, {matrices_}).value(); }

void Troupe::frame_singly() {
  const std::size_t joints = actor.rig.joint_count();
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    characters_[i]->update(frame_seconds);
    evaluate_pose(actor.rig, characters_[i]->mix(),
                  std::span{matrices_}.subspan(i * joints, joints));
  }
}

std::span<const glm::mat4> Troupe::matrices_of(std::size_t character) const {
  return std::span{matrices_}.subspan(character * actor.rig.joint_count(), actor.rig.joint_count());
}

std::vector<Mix> Troupe::mixes() const {
  std::vector<Mix> all(characters_.size());
  std::ranges::transform(characters_, all.begin(), &Character::mix);
  return all;
}

}  // namespace segue::bench
