import { Box3, LoadingManager, Mesh, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Model } from "../protocol";
import { decode, type Figure } from "./figure";

function parse({ bytes, parts }: NonNullable<Model["gltf"]>): Promise<GLTF> {
  // Whatever a model names, the page fetches nothing.
  const manager = new LoadingManager().setURLModifier((url) =>
    /^(data|blob):/.test(url) ? url : `data:application/octet-stream;base64,${parts[url] ?? ""}`,
  );
  return new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).parseAsync(decode(bytes), "");
}

/** Takes the first of `nodes` that the rig would call `name`, out of the list. */
function takeNamed(nodes: Object3D[], name: string, names: Map<Object3D, string>): Object3D[] {
  for (const wanted of [name, name.replace(/#\d+$/, "")]) {
    const at = nodes.findIndex((node) => names.get(node) === wanted);
    if (at >= 0) return nodes.splice(at, 1);
  }
  return [];
}

function meshesOf(node: Object3D, names: Map<Object3D, string>): Mesh[] {
  const parts = [node, ...node.children.filter((child) => !names.has(child))];
  return parts.filter((part) => part instanceof Mesh);
}

/** The model's own meshes, or null if it has none or is not the file that the rig came from. */
export async function loadSkinned(model: Model): Promise<Figure | null> {
  if (!model.gltf) return null;
  const { scene, parser } = await parse(model.gltf);
  const nodes: Object3D[] = await parser.getDependencies("node");
  const names = new Map(nodes.map((node, i) => [node, node.userData.name || `node_${i}`]));

  const joints: Object3D[] = [];
  const free = new Map<Object3D | undefined, Object3D[]>();
  for (const { name, parent } of model.joints) {
    const above = joints[parent];
    const siblings = free.get(above) ?? nodes.filter((node) => !above || node.parent === above);
    free.set(above, siblings);
    const [node] = takeNamed(siblings, name, names);
    if (!node) return null;
    joints.push(node);
  }

  const unclaimed = nodes.filter((node) => meshesOf(node, names)[0]?.morphTargetInfluences);
  const owners = new Map(
    [...new Set(model.morphNodes)].map((name) => [name, takeNamed(unclaimed, name, names)]),
  );
  const morphs = model.morphNodes.map((name, i) => ({
    meshes: (owners.get(name) ?? []).flatMap((node) => meshesOf(node, names)),
    target: i - model.morphNodes.indexOf(name),
  }));

  // A skinned mesh keeps the bounds of its first pose.
  scene.traverse((object) => {
    object.frustumCulled = false;
  });
  scene.updateMatrixWorld();
  const rest = new Box3().setFromObject(scene, true);
  return rest.isEmpty() ? null : { root: scene, joints, morphs, restTop: rest.max.y };
}
