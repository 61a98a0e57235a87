#include "glb.hpp"

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>

#include <tiny_gltf.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "mesh.hpp"
#include "tracks.hpp"

namespace mannequin {
namespace {

using tinygltf::Model;

/// Adds an element to one of the model's lists and gives its index.
template <class T>
int append(std::vector<T>& list, T element) {
  list.push_back(std::move(element));
  return static_cast<int>(list.size()) - 1;
}

std::vector<double> numbers(glm::vec3 v) { return {v.x, v.y, v.z}; }

/// How an accessor's bytes are read, and what for.
struct Layout {
  int type;
  int component = TINYGLTF_COMPONENT_TYPE_FLOAT;
  int target = 0;
};

constexpr Layout vectors{TINYGLTF_TYPE_VEC3, TINYGLTF_COMPONENT_TYPE_FLOAT,
                         TINYGLTF_TARGET_ARRAY_BUFFER};
constexpr Layout four_bytes{TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE,
                            TINYGLTF_TARGET_ARRAY_BUFFER};
constexpr Layout indices{TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                         TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER};

template <class T>
int add_accessor(Model& model, const std::vector<T>& data, Layout layout) {
  std::vector<unsigned char>& buffer = model.buffers.front().data;
  buffer.resize((buffer.size() + 3) / 4 * 4);

  // Runs of keys share a view, which keeps the file's JSON small.
  if (model.bufferViews.empty() || layout.target != 0 || model.bufferViews.back().target != 0) {
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.target = layout.target;
  }
  tinygltf::BufferView& view = model.bufferViews.back();
  const std::size_t size = data.size() * sizeof(T);

  tinygltf::Accessor accessor;
  accessor.bufferView = static_cast<int>(model.bufferViews.size()) - 1;
  accessor.byteOffset = view.byteLength;
  accessor.type = layout.type;
  accessor.componentType = layout.component;
  accessor.count = size / tinygltf::GetComponentSizeInBytes(layout.component) /
                   tinygltf::GetNumComponentsInType(layout.type);

  const auto* bytes = reinterpret_cast<const unsigned char*>(data.data());
  buffer.insert(buffer.end(), bytes, bytes + size);
  view.byteLength += size;
  return append(model.accessors, accessor);
}

int add_positions(Model& model, const std::vector<glm::vec3>& points) {
  glm::vec3 low = points.front();
  glm::vec3 high = low;
  for (const glm::vec3 point : points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  const int index = add_accessor(model, points, vectors);
  model.accessors[index].minValues = numbers(low);
  model.accessors[index].maxValues = numbers(high);
  return index;
}

int add_material(Model& model, Colour colour) {
  const glm::vec3 srgb{colour >> 16, (colour >> 8) & 0xff, colour & 0xff};
  const glm::vec3 linear = glm::convertSRGBToLinear(srgb / 255.0F);
  tinygltf::Material material;
  material.emissiveFactor = {0, 0, 0};
  material.pbrMetallicRoughness.baseColorFactor = {linear.r, linear.g, linear.b, 1};
  material.pbrMetallicRoughness.metallicFactor = 0;
  material.pbrMetallicRoughness.roughnessFactor = 0.75;
  return append(model.materials, material);
}

struct Morph {
  std::string name;
  Mesh mesh;
};

tinygltf::Primitive add_primitive(Model& model, Colour colour, const Surface& surface,
                                  const std::vector<Morph>& morphs) {
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.material = add_material(model, colour);
  primitive.indices = add_accessor(model, surface.shape.corners, indices);
  primitive.attributes = {{"POSITION", add_positions(model, surface.shape.points)},
                          {"NORMAL", add_accessor(model, normals(surface.shape), vectors)},
                          {"JOINTS_0", add_accessor(model, surface.joints, four_bytes)},
                          {"WEIGHTS_0", add_accessor(model, surface.weights, four_bytes)}};
  model.accessors[primitive.attributes["WEIGHTS_0"]].normalized = true;
  for (const Morph& morph : morphs) {
    std::vector<glm::vec3> moves = morph.mesh.at(colour).shape.points;
    std::ranges::transform(moves, surface.shape.points, moves.begin(), std::minus{});
    primitive.targets.push_back({{"POSITION", add_positions(model, moves)}});
  }
  return primitive;
}

void add_mesh(Model& model, const std::string& name, const Mesh& surfaces,
              const std::vector<Morph>& morphs = {}) {
  tinygltf::Mesh mesh;
  mesh.name = name;
  for (const auto& [colour, surface] : surfaces) {
    mesh.primitives.push_back(add_primitive(model, colour, surface, morphs));
  }
  if (!morphs.empty()) {
    tinygltf::Value::Array names;
    for (const Morph& morph : morphs) names.emplace_back(morph.name);
    mesh.extras = tinygltf::Value{tinygltf::Value::Object{{"targetNames", tinygltf::Value{names}}}};
    mesh.weights.resize(morphs.size());
  }
  tinygltf::Node node;
  node.name = name;
  node.mesh = append(model.meshes, mesh);
  node.skin = 0;
  model.scenes.front().nodes.push_back(append(model.nodes, node));
}

void add_skin(Model& model, std::span<const Prop> props) {
  tinygltf::Skin skin;
  std::vector<glm::mat4> inverse_binds;
  const auto add_joint = [&](std::string_view name, Joint parent, glm::vec3 at) {
    tinygltf::Node node;
    node.name = name;
    node.translation = numbers(at - rest_position(parent));
    const int index = append(model.nodes, node);
    (index == root ? model.scenes.front().nodes : model.nodes[parent].children).push_back(index);
    skin.joints.push_back(index);
    inverse_binds.push_back(glm::translate(glm::mat4{1}, -at));
  };
  for (const RestJoint& joint : skeleton) add_joint(joint.name, joint.parent, joint.at);
  for (const Prop& prop : props) {
    add_joint(prop.name, prop.parent, prop.rest_origin());
    if (!prop.shown_at_rest) model.nodes.back().scale = {0, 0, 0};
  }
  skin.skeleton = root;
  skin.inverseBindMatrices = add_accessor(model, inverse_binds, {TINYGLTF_TYPE_MAT4});
  model.skins.push_back(skin);
}

int add_times(Model& model, std::size_t keys, float seconds) {
  std::vector<float> times(keys);
  for (std::size_t i = 0; i < keys; ++i) {
    times[i] = seconds * (static_cast<float>(i) / static_cast<float>(keys - 1));
  }
  const int index = add_accessor(model, times, {TINYGLTF_TYPE_SCALAR});
  model.accessors[index].minValues = {0};
  model.accessors[index].maxValues = {seconds};
  return index;
}

int key_type(const Track& track) {
  if (track.path == "weights") return TINYGLTF_TYPE_SCALAR;
  return track.path == "rotation" ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3;
}

void add_animation(Model& model, const Clip& clip, std::span<const Prop> props) {
  tinygltf::Animation animation;
  animation.name = clip.name;
  std::map<std::size_t, int> times_by_keys;
  for (const Track& track : sample_tracks(clip, props)) {
    const std::size_t keys = track.values.size() / track.width;
    if (!times_by_keys.contains(keys)) times_by_keys[keys] = add_times(model, keys, clip.seconds);

    tinygltf::AnimationSampler sampler;
    sampler.input = times_by_keys[keys];
    sampler.output = add_accessor(model, track.values, {key_type(track)});
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = append(animation.samplers, sampler);
    channel.target_node = static_cast<int>(track.node);
    channel.target_path = track.path;
  }
  model.animations.push_back(animation);
}

}  // namespace

bool write_glb(const std::filesystem::path& path, const Figure& figure,
               std::span<const Clip> clips) {
  Model model;
  model.asset.generator = "segue mannequin";
  model.buffers.emplace_back();
  model.defaultScene = append(model.scenes, {});

  const auto expression = [](float smile, float blink) {
    return skinned_mesh({face(smile, blink)});
  };
  add_skin(model, figure.props);
  add_mesh(model, "face", expression(0, 0),
           {{"smile", expression(1, 0)}, {"blink", expression(0, 1)}});
  add_mesh(model, "body", skinned_mesh(figure));
  for (const Clip& clip : clips) add_animation(model, clip, figure.props);

  std::ofstream file{path, std::ios::binary};
  return tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&model, file, /*prettyPrint=*/false,
                                                     /*writeBinary=*/true) &&
         file.flush().good();
}

}  // namespace mannequin
