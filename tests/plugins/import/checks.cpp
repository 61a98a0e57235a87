#include "checks.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <stdexcept>

#include <fmt/core.h>

#include <segue/graph/assemble.hpp>
#include <segue/graph/curve.hpp>

namespace segue::test {
namespace {

template <class T>
int index_of(const std::vector<T>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &T::name);
  if (found == items.end()) throw std::out_of_range{"nothing is named " + std::string{name}};
  return static_cast<int>(found - items.begin());
}

void damage(std::string& bytes, std::mt19937& random) {
  using namespace std::string_view_literals;
  constexpr std::array extremes{"\xFF\xFF\xFF\xFF"sv,
                                "\xFF\xFF\xFF\x7F"sv,
                                "\0\0\0\0"sv,
                                "\xFF\xFF\x7F\x7F"sv,
                                "1e300"sv,
                                "-"sv,
                                "99999999999"sv,
                                "{"sv};
  const std::size_t at = random() % bytes.size();
  const std::string_view extreme = extremes[random() % extremes.size()];
  switch (random() % 5) {
    case 0:
      bytes[at] = static_cast<char>(bytes[at] ^ (1 << random() % 8));
      break;
    case 1:
      bytes.replace(at, extreme.size(), extreme);
      break;
    case 2:
      bytes.insert(at, extreme);
      break;
    case 3:
      bytes.erase(at, 1 + random() % 8);
      break;
    default:
      bytes[at] = bytes[random() % bytes.size()];
  }
}

}  // namespace

Result<RawAsset> import_bytes(const Importer& importer, const char* name, std::string_view bytes) {
  const ReadFile read = [](const std::filesystem::path& path, std::size_t) -> Result<std::string> {
    return failure(path.string(), "unreadable-file", "the test has no such file");
  };
  return importer.read({name, bytes, read});
}

RawAsset valid(Result<RawAsset> result) {
  const Diagnostics errors = result ? validate(*result, "") : result.error();
  if (!errors.empty()) throw std::runtime_error{to_string(errors)};
  return std::move(*result);
}

std::string bytes_of(const std::filesystem::path& path) {
  return read_file(path, max_asset_bytes).value();
}

RawAsset import_file(const Importer& importer, const std::filesystem::path& path) {
  return valid(import_bytes(importer, path.string().c_str(), bytes_of(path)));
}

std::string problems(const Result<RawAsset>& result) {
  return to_string(result ? result->warnings : result.error());
}

const RawClip& clip_named(const RawAsset& asset, std::string_view name) {
  return asset.clips[index_of(asset.clips, name)];
}

const RawCurve* find_curve(const RawAsset& asset, std::string_view target, Channel channel,
                           std::size_t clip) {
  const int index =
      channel == Channel::morph ? index_of(asset.morphs, target) : index_of(asset.joints, target);
  if (clip >= asset.clips.size()) return nullptr;
  for (const RawCurve& curve : asset.clips[clip].curves) {
    if (curve.target == index && curve.channel == channel) return &curve;
  }
  return nullptr;
}

glm::vec3 position(const RawAsset& asset, std::string_view joint, double time, glm::vec3 point,
                   std::size_t clip) {
  for (int at = index_of(asset.joints, joint); at >= 0; at = asset.joints[at].parent) {
    Transform local = asset.joints[at].rest;
    for (const Channel channel : {Channel::translation, Channel::rotation, Channel::scale}) {
      const RawCurve* curve = find_curve(asset, asset.joints[at].name, channel, clip);
      if (curve != nullptr) apply(*curve, static_cast<float>(time), local);
    }
    point = to_matrix(local) * glm::vec4{point, 1};
  }
  return point;
}

float morph_weight(const RawAsset& asset, std::string_view morph, double time) {
  const RawCurve* curve = find_curve(asset, morph, Channel::morph);
  if (curve == nullptr) return asset.morphs[index_of(asset.morphs, morph)].rest;
  return sample(*curve, static_cast<float>(time)).x;
}

testing::AssertionResult is_near(glm::vec3 actual, glm::vec3 expected, float tolerance) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << fmt::format("({}, {}, {}) is not near ({}, {}, {})", actual.x, actual.y, actual.z,
                        expected.x, expected.y, expected.z);
}

void expect_survives_damage(const ImportBytes& import, const std::string& bytes, int rounds) {
  std::mt19937 random{1};
  int refused = 0;
  for (int round = 0; round < rounds; ++round) {
    std::string damaged = bytes;
    for (int faults = 1 + round % 3; faults > 0; --faults) damage(damaged, random);
    const Result<RawAsset> asset = import(damaged);
    if (asset && validate(*asset, "").empty()) continue;
    ++refused;
    if (asset) continue;
    ASSERT_FALSE(asset.error().empty()) << "round " << round;
    EXPECT_NE(asset.error()[0].file, "") << "round " << round;
    EXPECT_NE(asset.error()[0].message, "") << "round " << round;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, rounds);
}

void expect_refuses_cuts(const ImportBytes& import, std::string_view bytes, std::size_t cuts) {
  for (std::size_t cut = 0; cut < cuts; ++cut) {
    // A copy, so that a read past its end is one past an allocation's.
    const std::vector<char> start(bytes.begin(), bytes.begin() + bytes.size() * cut / cuts);
    EXPECT_FALSE(import({start.data(), start.size()})) << "the first " << start.size() << " bytes";
  }
}

Playing::Playing(const RawAsset& asset) {
  for (const RawClip& clip : asset.clips) {
    clips.push_back({.name = clip.name, .frames = clip.frames});
  }
  plays_.reserve(16);  // The layers point into it.
}

Playing& Playing::layer(std::initializer_list<Play> plays, float weight, const LayerStyle* style) {
  const auto first = plays_.insert(plays_.end(), plays);
  layers_.push_back({.plays = {first, plays.size()}, .style = style, .weight = weight});
  return *this;
}

Mix Playing::mix() { return {layers_, plays_}; }

}  // namespace segue::test
