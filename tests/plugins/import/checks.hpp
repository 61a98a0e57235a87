#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include <segue/graph/clip.hpp>
#include <segue/graph/importer.hpp>
#include <segue/graph/mix.hpp>

#include "folders.hpp"

/// Skips a test that reads third-party files where their folder is absent.
#define SKIP_WITHOUT(folder) \
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << (folder) << " is absent"

namespace segue::test {

/// Where Debian's assimp-testmodels puts its files.
inline constexpr const char* test_models = "/usr/share/assimp/models";

/// Imports `bytes`, with no other file to read.
[[nodiscard]] Result<RawAsset> import_bytes(const Importer& importer, const char* name,
                                            std::string_view bytes);

/// The asset. Throws, which fails the test, if the import failed or its result is not valid.
[[nodiscard]] RawAsset valid(Result<RawAsset> result);

[[nodiscard]] std::string bytes_of(const std::filesystem::path& path);
[[nodiscard]] RawAsset import_file(const Importer& importer, const std::filesystem::path& path);

/// The errors, or else the warnings, as text.
[[nodiscard]] std::string problems(const Result<RawAsset>& result);

[[nodiscard]] const RawClip& clip_named(const RawAsset& asset, std::string_view name);

/// The curve for a channel of the joint or morph of that name, or null.
[[nodiscard]] const RawCurve* find_curve(const RawAsset& asset, std::string_view target,
                                         Channel channel, std::size_t clip = 0);

/// Where a point of a joint's frame is in the scene; at rest if the asset has no such clip.
[[nodiscard]] glm::vec3 position(const RawAsset& asset, std::string_view joint, double time,
                                 glm::vec3 point = {}, std::size_t clip = 0);

[[nodiscard]] float morph_weight(const RawAsset& asset, std::string_view morph, double time);

[[nodiscard]] testing::AssertionResult is_near(glm::vec3 actual, glm::vec3 expected,
                                               float tolerance = 1e-4F);

using ImportBytes = std::function<Result<RawAsset>(std::string_view bytes)>;

/// Imports seeded mutations of a sound file. Each must give a message or an asset, and some must
/// give each.
void expect_survives_damage(const ImportBytes& import, const std::string& bytes, int rounds);

/// Imports `cuts` evenly spread beginnings of a file, each of which must be refused.
void expect_refuses_cuts(const ImportBytes& import, std::string_view bytes, std::size_t cuts);

/// An asset's clips as a graph keeps them, and a mix of them.
class Playing {
 public:
  explicit Playing(const RawAsset& asset);

  /// Adds a layer over those so far.
  Playing& layer(std::initializer_list<Play> plays, float weight = 1,
                 const LayerStyle* style = nullptr);

  [[nodiscard]] Mix mix();

  std::vector<Clip> clips;

 private:
  std::vector<Play> plays_;
  std::vector<Layer> layers_;
};

[[nodiscard]] inline Play play(std::uint32_t clip, float time, float weight, bool loops = false) {
  return {ClipId{clip}, clip, time, weight, loops};
}

}  // namespace segue::test
