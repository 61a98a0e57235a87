#include <map>
#include <random>

#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include <segue/graph/assemble.hpp>
#include <segue/plugins/gltf.hpp>
#include <segue/pose/pose.hpp>

#include "pose/gltf_files.hpp"

namespace segue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class T>
std::string bytes_of(const std::vector<T>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

/// A small sound file, to be edited. Its buffer holds two times and then two translations.
class Gltf : public testing::Test {
 protected:
  void edit(std::string_view from, std::string_view to) {
    const std::size_t at = json.find(from);
    ASSERT_NE(at, std::string::npos) << from;
    json.replace(at, from.size(), to);
  }

  [[nodiscard]] Result<RawAsset> import(std::string_view bytes) const {
    const ReadFile read = [this](const std::filesystem::path& path,
                                 std::size_t) -> Result<std::string> {
      if (path == "art/key data+1.bin") return buffer;
      return failure(path.string(), "unreadable-file", "no such file");
    };
    return gltf_importer().read({"art/box.gltf", bytes, read});
  }

  [[nodiscard]] RawCurve curve() const {
    const auto asset = import(json);
    if (!asset) throw std::runtime_error{to_string(asset.error())};
    return asset->clips.at(0).curves.at(0);
  }

  [[nodiscard]] std::string problem(std::string_view bytes) const {
    const auto asset = import(bytes).and_then([](RawAsset raw) {
      return assemble({{"box", std::move(raw)}});
    });
    return asset ? "" : to_string(asset.error());
  }

  void expect_refused(std::string_view from, std::string_view to, const char* message) {
    const std::string sound = json;
    edit(from, to);
    EXPECT_THAT(problem(json), HasSubstr(message));
    json = sound;
  }

  [[nodiscard]] std::string glb() {
    edit(R"("uri": "key%20data+1.bin", )", "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
      return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
    };
    return std::string{"glTF"} + word(2) + word(28 + json.size() + buffer.size()) +
           word(json.size()) + "JSON" + json + word(buffer.size()) + std::string{"BIN\0", 4} +
           buffer;
  }

  /// Replaces the translations with a meshopt stream in an otherwise empty fallback buffer.
  void compress() {
    std::vector<unsigned char> stream(meshopt_encodeVertexBufferBound(2, 12));
    meshopt_encodeVertexVersion(0);
    stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), &buffer[8], 2, 12));
    buffer += bytes_of(stream);
    edit(R"("byteLength": 32})",
         R"("byteLength": )" + std::to_string(buffer.size()) + R"(}, {"byteLength": 24})");
    edit(R"("buffer": 0, "byteOffset": 8,)",
         R"("buffer": 1, "extensions": {"EXT_meshopt_compression": {"buffer": 0, "byteOffset": 32,
            "count": 2, "byteStride": 12, "mode": "ATTRIBUTES", "byteLength": )" +
             std::to_string(stream.size()) + "}},");
  }

  std::string buffer = bytes_of<float>({0, 2, 1, 2, 3, 4, 5, 6});
  std::string json = R"({"asset": {"version": "2.0"},
"nodes": [{"name": "box", "children": [1]}, {"scale": [1, 2, 3]}],
"buffers": [{"uri": "key%20data+1.bin", "byteLength": 32}],
"bufferViews": [{"buffer": 0, "byteLength": 8}, {"buffer": 0, "byteOffset": 8, "byteLength": 24}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
              {"type": "VEC3", "bufferView": 1, "componentType": 5126, "count": 2}],
"animations": [{"samplers": [{"input": 0, "output": 1}],
                "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]})";
  const std::vector<glm::vec4> translations{{1, 2, 3, 0}, {4, 5, 6, 0}};
};

TEST_F(Gltf, ReadsNodesAndClipsWithBuffersFromTheCallersReader) {
  const RawAsset asset = import(json).value();
  EXPECT_EQ(asset.joints[1].name, "node_1");
  EXPECT_EQ(asset.joints[1].parent, 0);
  EXPECT_EQ(asset.joints[1].rest.scale, (glm::vec3{1, 2, 3}));
  EXPECT_EQ(asset.clips[0].name, "animation_0");
  EXPECT_EQ(asset.clips[0].duration, 2);
  EXPECT_THAT(curve().times, ElementsAre(0, 2));
  EXPECT_EQ(curve().values, translations);
}

TEST_F(Gltf, ReadsGlbAndRefusesItCutShortAnywhere) {
  const std::string file = glb();
  EXPECT_EQ(import(file).value().clips[0].curves[0].values, translations);
  for (std::size_t size = 4; size < file.size(); ++size) {
    ASSERT_THAT(problem(file.substr(0, size)), HasSubstr("cut short"));
  }
}

TEST_F(Gltf, ReadsADataUri) {
  edit("key%20data+1.bin",
       "data:application/gltf-buffer;base64,AAAAAAAAAEAAAIA/AAAAQAAAQEAAAIBAAACgQAAAwEA=");
  EXPECT_EQ(curve().values, translations);
}

TEST_F(Gltf, ReadsStridedNormalisedIntegers) {
  buffer.replace(8, 24, bytes_of<std::int16_t>({32767, 0, 0, 0, 9, 9, 0, -32768, 0, 0, 9, 9}));
  edit(R"("byteOffset": 8,)", R"("byteOffset": 8, "byteStride": 12,)");
  edit(R"("VEC3", "bufferView": 1, "componentType": 5126)",
       R"("VEC4", "bufferView": 1, "componentType": 5122, "normalized": true)");
  edit("translation", "rotation");
  EXPECT_THAT(curve().values, ElementsAre(glm::vec4{1, 0, 0, 0}, glm::vec4{0, -1, 0, 0}));
}

TEST_F(Gltf, LaysSparseValuesOverZerosAndChecksTheirIndices) {
  buffer[20] = 1;
  edit(R"("bufferView": 1,)", R"("sparse": {"count": 1, "values": {"bufferView": 1},
       "indices": {"bufferView": 1, "byteOffset": 12, "componentType": 5121}},)");
  EXPECT_THAT(curve().values, ElementsAre(glm::vec4{0}, translations[0]));
  expect_refused(R"("byteOffset": 12)", R"("byteOffset": -1)", "past the end");
  buffer[20] = 2;
  EXPECT_THAT(problem(json), HasSubstr("accessor 1 has a sparse index outside"));
}

TEST_F(Gltf, SplitsWeightsIntoOneCurveForEachMorph) {
  edit(R"({"scale": [1, 2, 3]}],)", R"({"mesh": 0}], "meshes": [{"weights": [0, 0.5, 0],
       "primitives": [{"indices": 7, "targets": [{}, {}, {}]}], "extras": {"targetNames": ["a", "b"]}}],)");
  edit(R"("VEC3", "bufferView": 1, "componentType": 5126, "count": 2)",
       R"("SCALAR", "bufferView": 1, "componentType": 5126, "count": 6)");
  edit("translation", "weights");
  const RawAsset asset = import(json).value();
  ASSERT_EQ(asset.morphs.size(), 3U);
  EXPECT_EQ(asset.morphs[1].name, "b");
  EXPECT_EQ(asset.morphs[1].rest, 0.5F);
  EXPECT_EQ(asset.clips[0].curves.at(1).values[1].x, 5);
}

TEST_F(Gltf, TakesAMatrixApartAndWarnsOfShear) {
  edit(R"("scale": [1, 2, 3])", R"("matrix": [0,2,0,0, -2,0,0,0, 0,0,2,0, 7,8,9,1])");
  const RawAsset asset = import(json).value();
  EXPECT_EQ(asset.joints[1].rest.translation, (glm::vec3{7, 8, 9}));
  EXPECT_EQ(asset.joints[1].rest.scale, glm::vec3{2});
  EXPECT_NEAR(asset.joints[1].rest.rotation.z, 0.70711, 1e-5);
  EXPECT_TRUE(asset.warnings.empty());
  edit("0,0,2,0", "1,0,2,0");
  EXPECT_THAT(to_string(import(json).value().warnings),
              HasSubstr("shear in the matrix of node \"node_1\""));
}

TEST_F(Gltf, ReadsASkinWithoutInverseBindsAndIntegersWrittenAsDecimals) {
  edit(R"("nodes")",
       R"("skins": [{"joints": [1.0]}], "images": [{"uri": "missing.png"}], "nodes")");
  const RawAsset asset = import(json).value();
  EXPECT_THAT(asset.skins.at(0).joints, ElementsAre(1));
  EXPECT_THAT(asset.skins[0].inverse_binds, ElementsAre(glm::mat4{1}));
}

TEST_F(Gltf, FollowsPointersToNodesAndNamesOthers) {
  edit(
      R"("node": 1, "path": "translation")",
      R"("path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/1/scale"}})");
  EXPECT_EQ(curve().channel, Channel::scale);
  EXPECT_EQ(curve().target, 1);
  edit("/nodes/1/scale", "/materials/0/emissiveFactor");
  const RawAsset asset = import(json).value();
  EXPECT_EQ(asset.clips[0].duration, 2);
  EXPECT_THAT(to_string(asset.warnings), HasSubstr("/materials/0/emissiveFactor"));
}

TEST_F(Gltf, DecodesMeshoptAndNamesAStreamThatIsTooNew) {
  compress();
  EXPECT_EQ(curve().values, translations);
  expect_refused(R"("byteStride": 12)", R"("byteStride": 10)", "with a stride of 10");
  expect_refused(R"("count": 2, "byteStride")", R"("count": 2000000000, "byteStride")",
                 "error[limit]");
  expect_refused(R"("count": 2, "byteStride")", R"("count": 900, "byteStride")", "is damaged");
  expect_refused(R"("mode")", R"("filter": "COLOR", "mode")", "filter \"COLOR\"");
  buffer[32] = '\xAF';
  EXPECT_THAT(problem(json), HasSubstr("meshopt stream of version 15, too new"));
}

TEST_F(Gltf, NamesWhatIsWrong) {
  expect_refused(R"("children": [1])", R"("children": [1)", "art/box.gltf:2:");
  expect_refused("2.0", "1.0", "not a glTF 2 file");
  expect_refused("key%20data", "other", "art/other+1.bin");
  expect_refused("32", "36", "buffer 0 is cut short");
  expect_refused("24", "28", "past the end of buffer 0");
  expect_refused(R"("count": 2})", R"("count": 3})", "accessor 1 reaches past the end");
  expect_refused(R"("count": 2})", R"("count": 1})", "has 1 values where 2 are needed");
  expect_refused(R"("count": 2})", R"("count": 0})", "accessor 1 is empty");
  expect_refused(R"("bufferView": 0, "componentType": 5126, "count": 2)",
                 R"("componentType": 5126, "count": 900000000000)", "error[limit]");
  expect_refused(R"("byteOffset": 8,)", R"("byteOffset": 8, "byteStride": 4,)",
                 "wider than their stride");
  expect_refused(R"("byteOffset": 8)", R"("byteOffset": -8)", "wrong type");
  expect_refused("VEC3", "VEC2", "accessor 1 has the wrong type");
  expect_refused(R"("bufferView": 1)", R"("bufferView": 2)", "buffer view 2 does not exist");
  expect_refused(R"("output": 1)", R"("output": 2)", "accessor 2 does not exist");
  expect_refused(R"("output": 1)", R"("output": 1, "interpolation": "SMOOTH")", "\"SMOOTH\"");
  expect_refused(R"("sampler": 0)", R"("sampler": 1)", "sampler 1 does not exist");
  expect_refused(R"("node": 1)", R"("node": -1)", "node -1 does not exist");
  expect_refused("[1]", "[1, 1]", "more than one parent");
  expect_refused("[1]", "[0]", "its own ancestor");
  expect_refused("[1, 2, 3]", "[1, 2]", "needs 3 numbers");
  expect_refused("[1, 2, 3]", R"([1, 2, "3"])", "\"scale\" of a node has the wrong type");
  expect_refused("[1, 2, 3]", "[1, 2, 1e300]", "out of range");
  expect_refused(R"("box")",
                 R"("box", "extras": )" + std::string(99'999, '[') + std::string(99'999, ']'),
                 "nests deeper");
}

TEST_F(Gltf, ARealFileWithRandomDamageIsRefusedOrPlays) {
  std::mt19937 random{1};
  for (const char* name : {"KenneyCharacter.glb", "SimpleMorph.gltf", "simple_skin.gltf"}) {
    const auto sound = read_file(gltf_path(name), max_asset_bytes);
    if (!sound) GTEST_SKIP() << name << " is not installed";
    std::map<bool, int> outcomes;
    for (int round = 0; round < 60; ++round) {
      std::string bytes = *sound;
      // Digits stay digits, so that most of the damage gets past the JSON reader.
      for (int hit = 0; hit < 4; ++hit) {
        const std::size_t at = bytes.find_first_of("0123456789\x80\xBF", random() % bytes.size());
        if (at != std::string::npos) bytes[at] = static_cast<char>('1' + random() % 9);
      }
      const auto rig = import(bytes)
                           .and_then([](RawAsset raw) {
                             return assemble({{"", std::move(raw)}});
                           })
                           .and_then(make_rig);
      ++outcomes[rig.has_value()];
      for (std::uint32_t clip = 0; rig && clip < rig->clip_count(); ++clip) {
        const Play play{{}, clip, 0.3F, 1};
        const Layer layer{{&play, 1}};
        std::vector<glm::mat4> matrices(rig->joint_count());
        EXPECT_EQ(evaluate_pose(*rig, {{&layer, 1}}, matrices), PoseStatus::ok);
      }
    }
    EXPECT_EQ(outcomes.size(), 2U) << name;
  }
}

}  // namespace
}  // namespace segue::test
