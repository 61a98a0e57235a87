#include "scene.hpp"

#include <algorithm>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

namespace segue::fbx {
namespace {

using namespace importing;

const Object* parent_of(const Object& model) {
  const auto parent = std::ranges::find_if(model.parents, [](const Link& link) {
    return link.object->kind == "Model" && link.property.empty();
  });
  return parent == model.parents.end() ? nullptr : parent->object;
}

void add_joint(const Object& model, int parent, const Space& space, Scene& scene, Budget& budget) {
  const auto joint = static_cast<int>(scene.nodes.size());
  scene.joints[&model] = joint;
  scene.children.emplace_back();
  if (parent >= 0) scene.children[parent].push_back(joint);
  const Node& node = scene.nodes.emplace_back(model, space, parent < 0);
  RawJoint& raw = scene.asset.joints.emplace_back(RawJoint{model.name, parent});
  Local rest = node.place(node.rest(), scene.parent_scale(joint));
  const bool under_shear = parent >= 0 && scene.sheared[parent];
  const bool needs_shear = scene.needs_shear(joint, rest.rotation, scene.parent_scale(joint));
  if (needs_shear) scene.shears.add(model.name);
  scene.sheared.push_back(under_shear || needs_shear);
  if (under_shear) {
    const std::vector<int> lineage = scene.lineage(joint);
    budget.spend(4 * lineage.size());
    rest.translation =
        scene.true_translation(lineage, [&](int up) { return scene.nodes[up].rest(); });
  }
  raw.rest = {rest.translation, glm::quat{rest.rotation}, rest.scale};
  scene.scales.push_back(scene.scale_above(joint) * rest.scale);
}

/// Adds the models in the file's order, but each after its ancestors.
void add_joints(const Document& document, const Space& space, Scene& scene) {
  for (const Object& object : document.objects()) {
    if (object.kind != "Model") continue;
    std::vector<const Object*> missing;
    const Object* above = &object;
    for (; above != nullptr && !scene.joints.contains(above); above = parent_of(*above)) {
      document.budget().spend(above->parents.size());
      missing.push_back(above);
      if (missing.size() > document.objects().size()) {
        refuse("the node \"{}\" is its own ancestor", above->name);
      }
    }
    for (; !missing.empty(); above = missing.back(), missing.pop_back()) {
      add_joint(*missing.back(), above == nullptr ? -1 : scene.joints[above], space, scene,
                document.budget());
    }
  }
}

void add_skin(const Object& deformer, const std::string& mesh, const Document& document,
              const Space& space, Scene& scene) {
  RawSkin skin{mesh};
  for (const Link& cluster : document.select(deformer.children, "Cluster")) {
    const std::vector<Link> bones = document.select(cluster.object->children, "Model");
    if (bones.empty() || !scene.joints.contains(bones[0].object)) continue;
    document.budget().spend(16);
    const auto numbers =
        read_array<double>((*cluster.object->record)["Transform"], document.budget());
    if (numbers.size() != 16) refuse("the skin of \"{}\" lacks a bind matrix", mesh);
    glm::dmat4 mesh_to_bone = glm::make_mat4(numbers.data());
    mesh_to_bone[3] *= glm::dvec4{glm::dvec3{space.metres}, 1};
    skin.joints.push_back(scene.joints[bones[0].object]);
    skin.inverse_binds.emplace_back(mesh_to_bone);
  }
  if (!skin.joints.empty()) scene.asset.skins.push_back(std::move(skin));
}

void add_morphs(const Object& deformer, const Object& model, const Document& document,
                Scene& scene) {
  for (const Link& link : document.select(deformer.children, "BlendShapeChannel")) {
    const Object& channel = *link.object;
    const Record& record = *channel.record;
    document.budget().spend(32 + model.name.size() + deformer.name.size());
    const double percent =
        channel.properties().number("DeformPercent", record["DeformPercent"].value().number);
    // Maya puts the deformer's name before the channel's.
    const std::string prefix = deformer.name + '.';
    scene.morphs[&channel].push_back(static_cast<int>(scene.asset.morphs.size()));
    scene.asset.morphs.push_back(
        {model.name, channel.name.substr(channel.name.starts_with(prefix) ? prefix.size() : 0),
         static_cast<float>(percent / 100), scene.joints[&model]});
  }
}

}  // namespace

Scene::Scene(const Document& document) {
  const Space space{document};
  add_joints(document, space, *this);
  for (const Object& model : document.objects()) {
    if (model.kind != "Model") continue;
    for (const Link& geometry : document.select(model.children, "Geometry")) {
      for (const Link& deformer : document.select(geometry.object->children, "Deformer")) {
        document.budget().spend(model.name.size());
        add_skin(*deformer.object, model.name, document, space, *this);
        add_morphs(*deformer.object, model, document, *this);
      }
    }
  }
}

glm::dvec3 Scene::parent_scale(int joint) const {
  const int parent = asset.joints[joint].parent;
  return parent < 0 ? glm::dvec3{1} : nodes[parent].rest()[2];
}

glm::dvec3 Scene::scale_above(int joint) const {
  const int parent = asset.joints[joint].parent;
  return parent < 0 ? glm::dvec3{1} : scales[parent];
}

bool Scene::needs_shear(int joint, const glm::dquat& rotation,
                        const glm::dvec3& parent_scale) const {
  const Node& node = nodes[joint];
  if (node.scales_along_own_axes() && !commutes(scale_above(joint), rotation)) return true;
  return node.depends_on_parent_scale() && !commutes(parent_scale, rotation);
}

std::vector<int> Scene::lineage(int joint) const {
  std::vector<int> lineage;
  for (; joint >= 0; joint = asset.joints[joint].parent) lineage.push_back(joint);
  std::ranges::reverse(lineage);
  return lineage;
}

glm::dvec3 Scene::true_translation(std::span<const int> lineage,
                                   const std::function<NodeValues(int)>& values_of) const {
  const auto scaled = [](const glm::dmat3& axes, const glm::dvec3& scale) {
    return glm::dmat3{axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z};
  };
  // The file's axes for a joint are `square` stretched by `taken` from above and by its `own`.
  glm::dmat3 square{1};
  glm::dvec3 taken{1};
  glm::dvec3 own{1};
  glm::dmat3 ours{1};
  glm::dvec3 parent_scale{1};
  for (const int joint : lineage.first(lineage.size() - 1)) {
    const Node& node = nodes[joint];
    const NodeValues values = values_of(joint);
    const Local local = node.place(values, std::exchange(parent_scale, values[2]));
    const glm::dmat3 turn = glm::mat3_cast(local.rotation);
    ours *= scaled(turn, local.scale);
    if (!node.depends_on_parent_scale()) {
      square = scaled(square, std::exchange(taken, glm::dvec3{1}) * own);
    }
    if (node.scales_along_own_axes()) taken *= own;
    square *= turn;
    own = node.place(values, glm::dvec3{1}).scale;
  }
  const int last = lineage.back();
  const glm::dvec3 translation = nodes[last].place(values_of(last), parent_scale).translation;
  if (std::abs(glm::determinant(ours)) < 1e-24) return translation;
  return glm::inverse(ours) * (scaled(square, taken * own) * translation);
}

}  // namespace segue::fbx
